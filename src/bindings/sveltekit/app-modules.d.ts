// What hpurl uses of SvelteKit, whose types exist only inside an app.

declare module '$app/navigation' {
  export function afterNavigate(callback: () => void): void
  export function beforeNavigate(
    callback: (navigation: { type: string; willUnload: boolean; complete: Promise<void> }) => void,
  ): void
}
