import { setFlagsFromString } from 'node:v8'

/**
 * Node 20 optimizes functions so early that a small check spends as long on compiling them as on its work. Later
 * engines lack this flag. Node's own modules load slowly once a flag has changed, so call it when they are there.
 */
export function optimizeLater(): void {
  const { node, v8 } = process.versions
  if (node.startsWith('20.') && v8.startsWith('11.')) setFlagsFromString('--interrupt-budget=250000')
}
