/** Where the Rust side leaves its last words before it traps. */

let listener: (message: string) => void = () => {};

export function onPanic(newListener: typeof listener): void {
  listener = newListener;
}

export function reportPanic(message: string): void {
  listener(message);
}
