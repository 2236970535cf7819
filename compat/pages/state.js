const { get, set } = window.turnery;
set("camera.position", [1, 2, 9]);
if (String(get("camera.position")) !== "1,2,9") throw new Error("the camera is not where it was put");
export {};
