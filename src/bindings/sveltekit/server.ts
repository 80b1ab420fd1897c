/** A server has no address to follow, and cannot load SvelteKit's modules from inside a package. */
export function setUpHashParams(): void {}
