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
  attach(canvas: HTMLCanvasElement): void;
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
  boot(init: (options: { module_or_path: BufferSource }) => Promise<unknown>): Promise<void>;
  start(engine: Engine): void;
  wake(): void;
  fail(cause: unknown): void;
  takeScene(): Uint8Array;
  takePhoto(): Uint8Array | undefined;
  onReload(rebuild: () => void): void;
  reload(page: Document): Promise<void>;
  notice(text: string): void;
}

interface Window {
  turnery: Turnery;
  turneryHost: Host;
}
