/** A matrix is an array of rows, and a point list one of points. */
type Value = boolean | number | string | number[] | number[][];

/** Something that Tab stops at: a widget, or an object that keys can move. */
interface Stop {
  /** Tells it from the others for as long as it lasts. */
  key: string;
  /** May be empty. */
  label: string;
  kind: "button" | "toggle" | "choice" | "numbers" | "object";
  options?: string[];
  range?: [number, number];
  step?: number;
  value?: Value;
  /** Its value or its place, in words. */
  readout: string;
  isFocused: boolean;
  /** Left, top, right and bottom, unless it is behind the camera. */
  rect?: [number, number, number, number];
}

/** The running program: `Engine` in the crate `turnery`. */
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
  /** Steps, in a view of this many logical pixels, and draws nothing. */
  step(width: number, height: number): void;
  /** Whether the scene reads this key by its name. */
  readsKey(key: string): boolean;
  /** `report` is what a key did or a click hit. */
  words(): { description: string; labels: string[]; report: string };

  get(name: string): Value | undefined;
  whyUnknown(name: string): string;
  set(name: string, value: Value): void;
  /** The parts of the state that are not as they began. */
  changes(): [string, Value][];
  /** Makes those the only changes, and passes over any that does not fit. */
  restore(changes: [string, Value][]): void;

  /** In the order of Tab. */
  stops(): Stop[];
  operate(key: string, value: Value): void;
  focus(key?: string): void;

  /** Tools go by their labels. */
  tools(): { label: string; isOn: boolean }[];
  /** An SVG path, in pixels from the button's middle. */
  toolIcon(label: string): string;
  /** Left and top. */
  toolbarPlace(count: number): [number, number];
  useTool(label: string): void;
  help(usesFinger: boolean): Record<"basics" | "aids", [string, string][]>;
  isLight(): boolean;
  /** Rows of RGBA bytes. */
  picture(width: number, height: number): Uint8Array;

  /** For lessons. Its numbers may not be finite. */
  evaluate(expression: string): Value;
  /** A number as a reader sees it. */
  spell(number: number, decimals?: number): string;
  /** Draws from now on where the other did. */
  takeScreenOf(other: Engine): void;
  /** Whether its screen shows its last frame, if only as a draft. */
  hasShown(): boolean;
  isAnimating(): boolean;
}

interface ViewHooks {
  drawn(): void;
  cover(text: string): void;
  fail(cause: unknown): void;
}

/** What puts an engine's frames on the canvas. */
interface AnyView {
  wake: () => void;
  stop(): void;
  step(): void;
  draw(): void;
}

/** What keeps the state in an address. */
interface AnyAddress {
  read(): void;
  write(): void;
  link(): string;
}

/** Whether a figure is in view. */
interface Sight {
  isSeen: boolean;
  onSight: () => void;
}

/** What a lesson lends to the frame of one of its figures. */
interface Loan {
  engine: Engine;
  address: AnyAddress;
  /** The lesson calls `changed` when it has set a value. */
  view(frame: Document, sight: Sight, hooks: ViewHooks, changed: () => void): AnyView;
  /** The frame calls this after each of its own. */
  followed(): void;
}

interface Element {
  turneryFigure?: Loan;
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
  /** `show` builds the scene that `takeScene` gives then, and starts another engine for it. */
  onAnother(show: () => void): void;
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
