// three.js's side of the pages: a model on a floor, antialiased, with one soft shadow map, turned by the mouse.
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

/** `model` is the address of a GLB file. `view` is the camera's place and then its target, if the model has a floor. */
const settings = new URLSearchParams(location.search);
const model = (await new GLTFLoader().loadAsync(settings.get("model") ?? "")).scene;
model.traverse((object) => Object.assign(object, { castShadow: true, receiveShadow: true }));
const scene = new THREE.Scene().add(model, new THREE.HemisphereLight(0xffffff, 0x555555));
scene.background = new THREE.Color(0xeceef1);

const camera = new THREE.PerspectiveCamera(30, innerWidth / innerHeight);
const [target, view] = [new THREE.Vector3(), settings.get("view")?.split(",").map(Number)];
if (view) {
  camera.position.fromArray(view);
  target.fromArray(view, 3);
} else {
  // As Turnery shades a model that names no material.
  model.traverse((object) => Object.assign(object, { material: new THREE.MeshPhongMaterial({ color: 0x3c8fd0 }) }));
  const box = new THREE.Box3().setFromObject(model);
  const size = box.getSize(new THREE.Vector3()).length();
  camera.position.set(0.4, 0.35, 0.85).multiplyScalar(1.7 * size).add(box.getCenter(target));
  const floor = new THREE.Mesh(new THREE.PlaneGeometry(2 * size, 2 * size), new THREE.ShadowMaterial({ opacity: 0.4 }));
  floor.rotateX(-Math.PI / 2).position.copy(target).setY(box.min.y);
  floor.receiveShadow = true;
  scene.add(floor);
}
const distance = camera.position.distanceTo(target);
Object.assign(camera, { near: distance / 20, far: distance * 20 }).updateProjectionMatrix();

const light = new THREE.DirectionalLight(0xffffff, 2);
light.position.set(-0.46, 0.74, 0.49).multiplyScalar(distance).add(target);
light.target.position.copy(target);
light.castShadow = true;
light.shadow.mapSize.set(2048, 2048);
Object.assign(light.shadow, { radius: 4, normalBias: distance / 500 });
const reach = 0.4 * distance;
Object.assign(light.shadow.camera, { left: -reach, right: reach, bottom: -reach, top: reach, near: reach, far: 2 * distance });
scene.add(light, light.target);

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setSize(innerWidth, innerHeight);
renderer.shadowMap.enabled = true;
document.body.append(renderer.domElement);

const controls = new OrbitControls(camera, renderer.domElement);
controls.target.copy(target);
controls.update();
let request = 0;
function draw() {
  request = 0;
  renderer.render(scene, camera);
}
controls.addEventListener("change", () => (request ||= requestAnimationFrame(draw)));
draw();
