// What hpurl uses of SvelteKit, whose types exist only inside an app.

declare module '$app/navigation' {
  export function afterNavigate(callback: () => void): void
  export function goto(url: string, options: object): Promise<void>
}

declare module '$app/state' {
  export const page: { url: URL; state: object }
  export const navigating: { type: string | null }
}

declare module '@sveltejs/kit' {
  export const VERSION: string
}
