// Runs the bundle that checks links, which scripts/bundle-checking.js writes beside this file's own. Its chunks are
// scripts, since Node 20 cannot cache the code of a module.
import { createRequire } from 'node:module'
import { fileURLToPath } from 'node:url'
import type { CommandModule } from '../usage.js'
import { CodeCache } from './code-cache.js'
import { optimizeLater } from './optimize-later.js'

/** What a chunk's script evaluates to. */
interface Chunk {
  imports: string[]
  run(
    module: { exports: object },
    require: (name: string) => unknown,
    load: (name: string) => Promise<object>,
    bundleUrl: string,
  ): void
}

const CHUNK = /(?<=^\.\/)check-.*\.js$/
const requireOther = createRequire(import.meta.url)

export class Chunks {
  readonly #cache: CodeCache
  readonly #loaded = new Map<string, Promise<object>>()

  constructor(build: string) {
    this.#cache = new CodeCache(build)
  }

  /** The exports of a chunk, a package or a module of ours. */
  readonly load = (name: string): Promise<object> => {
    const [chunk] = CHUNK.exec(name) ?? []
    const loading = this.#loaded.get(name) ?? (chunk ? this.#run(chunk) : import(name))
    this.#loaded.set(name, loading)
    return loading
  }

  async command(name: string): Promise<CommandModule> {
    // V8 refuses code that was compiled under other flags, so they are set first.
    optimizeLater()
    const { usage, run } = (await this.load(name)) as CommandModule
    return {
      usage,
      run: async (...args) => {
        await run(...args)
        this.#cache.save()
      },
    }
  }

  async #run(name: string): Promise<object> {
    const path = fileURLToPath(new URL(name, import.meta.url))
    const { imports, run }: Chunk = this.#cache.compile(name, path).runInThisContext()
    const loaded = await Promise.all(imports.map(this.load))
    const imported = new Map(imports.map((other, at) => [other, { __esModule: true, ...loaded[at] }]))
    const module = { exports: {} }
    run(module, (other) => imported.get(other) ?? requireOther(other), this.load, import.meta.url)
    return module.exports
  }
}
