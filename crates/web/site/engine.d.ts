// The bindings that `build` writes beside the WebAssembly module.
export function initSync(options: { module: WebAssembly.Module }): unknown;
export function answer(request: string): void;
