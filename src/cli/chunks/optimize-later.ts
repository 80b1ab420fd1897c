// Node's own modules load slowly once a flag has changed, so this one, and all that it needs, comes first.
import 'node:child_process'
import { setFlagsFromString } from 'node:v8'

const FLAGS = [
  '--interrupt-budget=250000',
  '--no-turbo-inlining',
  '--no-regexp-tier-up',
  '--no-allocation-site-pretenuring',
  '--no-incremental-marking',
]

/**
 * Node 20 optimizes so early and so thoroughly that a small check spends as long on compiling as on its work. These
 * flags are measured on its engine only.
 */
export function optimizeLater(): void {
  const { node, v8 } = process.versions
  if (node.startsWith('20.') && v8.startsWith('11.')) setFlagsFromString(FLAGS.join(' '))
}
