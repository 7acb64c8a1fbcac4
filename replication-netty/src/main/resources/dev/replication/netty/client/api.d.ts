// The public face of the client. Times are in milliseconds, except a step's seconds.

/** Joins the server at an http or https URL, or that of a ticket, and resolves once the player has a controller. */
export function connect<Classes = AnyClasses>(urlOrTicket: string | URL, settings?: Settings<Classes>): Promise<Client<Classes>>;

/** What `connect` rejects with, and how a connection ended. */
export class Disconnect extends Error {
  /** As `Disconnect.Cause` in Java, such as "KICKED", or "UNREACHABLE" if no carrier opened. */
  readonly cause: string;
}

/** Why a request has no answer. */
export class RequestFailed extends Error {
  readonly reason: "DROPPED" | "THREW" | "DISCONNECTED";
}

export interface Settings<Classes = AnyClasses> {
  /** What `preLogin` reads as the login's options. */
  options?: Record<string, string>;
  /** What it reads as the token. A string goes as UTF-8. */
  token?: Uint8Array | string;
  /** The server's fingerprint, or several. Needed unless the server is on loopback. */
  trustServer?: string | string[];
  /** Accepts that someone on the path could pose as the server. */
  trustAnyServer?: boolean;
  /** Loads a map, at the join and after each change. The server waits for the promise. */
  loadMap?(map: string, client: Client<Classes>): unknown;
  /** The twin of each `NetSerializer`, by the simple name of its type. */
  serializers?: Record<string, Serializer>;
  /** Hears what the page's callbacks throw. Default: `console.error`. */
  onError?(error: unknown): void;
  /** How long a silence ends the connection. Default 15,000. */
  timeout?: number;
  /** Those of `NetLimits`, if the server has raised them. */
  limits?: Partial<Limits>;
  /** Uses only this carrier. By default WebTransport is tried first. */
  carrier?: "websocket" | "webtransport";
  /** For a Node without a global one, such as that of the package `ws`. */
  WebSocket?: unknown;
}

export interface Limits {
  maxStateBytes: number;
  maxClientRpcBytes: number;
  maxConnectionBytes: number;
  maxLoginBytes: number;
  maxElements: number;
  maxNesting: number;
}

export interface Serializer<T = any> {
  /** That of the Java serializer. Default 0. */
  version?: number;
  read(input: NetInput): T;
  write(output: NetOutput, value: T): void;
  /** Needed for a `NetDeltaSerializer`. */
  readDelta?(input: NetInput, base: T): T;
}

export interface NetInput {
  readBoolean(): boolean;
  /** Exact for up to 53 bits. */
  readBits(count: number): number;
  readInt(): number;
  readLong(): bigint;
  readCount(): number;
  readFloat(): number;
  readDouble(): number;
  readString(): string;
  readBytes(): Uint8Array;
}

export interface NetOutput {
  writeBoolean(value: boolean): void;
  writeBits(value: number, count: number): void;
  writeInt(value: number): void;
  writeLong(value: bigint): void;
  writeCount(value: number): void;
  writeFloat(value: number): void;
  writeDouble(value: number): void;
  writeString(value: string): void;
  writeBytes(value: Uint8Array): void;
}

export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

/** In degrees. */
export interface Rotator {
  yaw: number;
  pitch: number;
  roll: number;
}

export interface NetObject {
  readonly netGuid: number;
  /** The simple name of its Java class. */
  readonly netClass: string;
  /** Its name in a level, or as a component; else null. */
  readonly netName: string | null;
  readonly netComponents: ActorComponent[];
  readonly isDestroyed: boolean;
}

export interface ActorComponent extends NetObject {
  readonly netParent: NetObject;
}

export interface Actor extends NetObject {
  location: Vec3;
  rotation: Rotator;
  velocity: Vec3;
  netBase: Actor | null;
  readonly owner: Actor | null;
  readonly instigator: Actor | null;
  readonly attachParent: Actor | null;
  readonly simulatesPhysics: boolean;
  readonly isLocallyOwned: boolean;
  /** "AUTHORITY" once the server has torn it off. */
  readonly netRole: "SIMULATED_PROXY" | "AUTONOMOUS_PROXY" | "AUTHORITY";
}

export interface Pawn extends Actor {
  readonly controller: PlayerController | null;
}

export interface PlayerController extends Actor {
  readonly pawn: Pawn | null;
  readonly viewTarget: Actor;
}

export type EndReason = "DESTROYED" | "IRRELEVANT" | "LEVEL_UNLOADED" | "DISCONNECTED";

/** A game's classes by name. `TypeScript.write` makes the precise one. */
export type AnyClasses = Record<string, any>;

/** The RPCs that the generated type of an object lists. They do not exist at run time. */
type Rpcs<Classes, T, Way extends string> = string extends keyof Classes ? AnyRpcs : Way extends keyof T ? NonNullable<T[Way]> : {};
type AnyRpcs = Record<string, (...args: any[]) => any>;
type Field<Classes, T> = string extends keyof Classes ? string : keyof T & string;
type Arguments<F> = F extends (...args: infer A) => unknown ? A : never;
type Answer<F> = F extends (...args: any[]) => infer R ? R : never;

/** Each `on…` and `listen` returns the function that unsubscribes. A class includes its subclasses. */
export interface Client<Classes = AnyClasses> {
  /** Null once the connection has ended, and during a hand-off. */
  readonly controller: (PlayerController & Record<string, any>) | null;
  readonly carrier: "websocket" | "webtransport" | null;
  readonly disconnectReason: Disconnect | null;
  readonly roundTripTime: number;
  /** The time since the server started. */
  readonly serverTime: number;
  /** The server time that `location` and its kin show. Send it with a shot. */
  readonly renderTime: number;

  actors<K extends keyof Classes & string>(netClass: K): Classes[K][];
  find(netGuid: number): NetObject | null;
  /** Returns an object's first component of a class. */
  component<K extends keyof Classes & string>(parent: NetObject, netClass: K): Classes[K] | null;

  /** Runs for each object that begins play, and at once for those that have. */
  onAdd<K extends keyof Classes & string>(netClass: K, callback: (object: Classes[K]) => void): () => void;
  onRemove<K extends keyof Classes & string>(netClass: K, callback: (object: Classes[K], reason: EndReason) => void): () => void;
  /** Runs when a field or a built-in property changes: by the server's word, or by a predicted step. */
  listen<T extends NetObject, P extends keyof T & string>(object: T, property: P, callback: (now: T[P], old: T[P]) => void): () => void;
  onRpc<K extends keyof Classes & string, R extends keyof Rpcs<Classes, Classes[K], "$toClient"> & string>(
    netClass: K, rpc: R, callback: (object: Classes[K], ...args: Arguments<Rpcs<Classes, Classes[K], "$toClient">[R]>) => void): () => void;
  /** Runs once, and at once if the connection has ended. */
  onDisconnect(callback: (why: Disconnect) => void): () => void;

  /** Calls a `@ServerRpc`, and returns false if the call was dropped here. */
  rpc<T extends NetObject, R extends keyof Rpcs<Classes, T, "$toServer"> & string>(object: T, rpc: R, ...args: Arguments<Rpcs<Classes, T, "$toServer">[R]>): boolean;
  /** Calls a `@ServerRpc` that has an answer. It rejects with a `RequestFailed`. */
  request<T extends NetObject, R extends keyof Rpcs<Classes, T, "$toServer"> & string>(
    object: T, rpc: R, ...args: Arguments<Rpcs<Classes, T, "$toServer">[R]>): Promise<Answer<Rpcs<Classes, T, "$toServer">[R]>>;

  /** Returns where to draw an actor. It does not change until the page's code has returned. */
  location(actor: Actor): Vec3;
  rotation(actor: Actor): Rotator;
  /** Returns a numeric field at the render time. */
  number<T extends NetObject>(object: T, field: Field<Classes, T>): number;
  /** Does the same for degrees, which take the short way. */
  angle<T extends NetObject>(object: T, field: Field<Classes, T>): number;
  /** Gives an actor that has a `Prediction` the twin of its Java step. A later call returns the same object, with the new step. */
  predict<Input = any>(actor: Actor, step: (input: Input, seconds: number) => void): Prediction<Input>;

  /** Asks for a level's objects, anew if it is loaded. `initial` has, by name, the properties that the server's start with. */
  loadLevel(name: string, initial?: Record<string, object>): void;
  unloadLevel(name: string): void;
  /** Ends an actor that the server has torn off. */
  destroy(actor: Actor): void;
  /** Delivers the reliable calls made so far, for at most two seconds, and leaves. */
  close(): Promise<void>;
}

export interface Prediction<Input = any> {
  /** Runs an input now and sends it. Returns false unless this client controls the actor. */
  submit(input: Input, seconds: number): boolean;
  /** Whether the step under way has run before. */
  readonly isResimulating: boolean;
  /** How often the server's state has changed the predicted movement. */
  readonly corrections: number;
}
