type Value = boolean | number | number[];

interface Widget {
  /** May be empty. */
  name: string;
  label: string;
  kind: "button" | "toggle" | "choice" | "numbers";
  options: string[];
  range?: [number, number];
  step?: number;
  value: Value;
  /** Left, top, right and bottom, unless it is behind the camera. */
  rect?: [number, number, number, number];
}

/** The running program: `Engine` in the crate `turnery`. Widgets are told apart by their place in `widgets()`. */
interface Engine {
  /** Draws with the canvas's WebGL2 context from now on. */
  attach(canvas: HTMLCanvasElement): void;
  /** Draws with the CPU back end from now on. */
  attachCpu(canvas: HTMLCanvasElement, context: CanvasRenderingContext2D): void;
  /** Lets go of a context that was lost. */
  detach(): void;
  /** Steps and draws, and tells whether another frame is due. */
  frame(width: number, height: number, pixelRatio: number): boolean;
  pointer(event: PointerEvent, x: number, y: number): void;
  /** Takes `wheel`, `keydown`, `keyup` and `blur`. */
  input(event: Event): void;
  notice(text: string): void;
  title(): string;
  cursor(): string;
  names(): string[];
  get(name: string): Value | undefined;
  set(name: string, value: Value): void;
  widgets(): Widget[];
  operate(index: number, value: Value): void;
  focus(index?: number): void;
}

/** What the page offers to other scripts. */
interface Turnery {
  ready: Promise<void>;
  get(name: string): Value;
  set(name: string, value: Value): void;
  on(name: string, callback: (value: Value) => void): () => void;
}

/** What the page offers to the program, and to the script of `turnery serve`. */
interface Host {
  boot(init: (options: { module_or_path: WebAssembly.Module }) => Promise<unknown>): Promise<void>;
  start(engine: Engine): void;
  wake(): void;
  fail(cause: unknown): void;
  takeScene(): Uint8Array;
  takePhoto(): Uint8Array | undefined;
  /** `rebuild` throws if the new scene cannot be built. */
  onReload(rebuild: () => void): void;
  /** If it fails, it rejects with the cause, and the old scene stays. */
  reload(page: Document): Promise<void>;
  notice(text: string): void;
}

interface Uint8ArrayConstructor {
  /** Only in newer browsers. */
  fromBase64?(text: string): Uint8Array<ArrayBuffer>;
}

interface Window {
  turnery: Turnery;
  turneryHost: Host;
}
