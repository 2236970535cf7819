// three.js's time a frame for separate cubes that all move and turn. The wait for the device is not timed.
import * as THREE from "three";

const SIDE = 100;
const FRAMES = 60;

const renderer = new THREE.WebGLRenderer();
renderer.setSize(320, 180);
const camera = new THREE.PerspectiveCamera(35, 320 / 180, 1, 1000);
camera.position.z = 2 * SIDE;
const scene = new THREE.Scene().add(new THREE.DirectionalLight());
// One material for all, which is three.js's faster case.
const [geometry, material] = [new THREE.BoxGeometry(0.5, 0.5, 0.5), new THREE.MeshPhongMaterial()];
const cubes = Array.from({ length: SIDE * SIDE }, () => new THREE.Mesh(geometry, material));
scene.add(...cubes);

/**
 * @param {number} time
 * @returns {number} seconds
 */
function frame(time) {
  const start = performance.now();
  cubes.forEach((cube, index) => {
    const [x, y] = [(index % SIDE) - SIDE / 2, Math.floor(index / SIDE) - SIDE / 2];
    cube.position.set(x, y, Math.sin(time + x));
    cube.rotation.y = THREE.MathUtils.degToRad(10 * time + y);
  });
  renderer.render(scene, camera);
  const taken = (performance.now() - start) / 1000;
  const gl = renderer.getContext();
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  return taken;
}

const times = Array.from({ length: FRAMES }, (_, step) => frame(step)).sort((a, b) => a - b);
document.title = JSON.stringify({ seconds: times[FRAMES / 2], calls: renderer.info.render.calls });
