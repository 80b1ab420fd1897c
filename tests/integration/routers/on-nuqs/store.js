// nuqs has neither, and no scenario that runs on it needs them.
export const followAnchors = () => undefined
export const take = () => null
