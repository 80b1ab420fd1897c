// The one list of generators. The code of each is loaded only when its configuration is met.

import type { FlavorName } from '../types.js'
import type { Entry } from '../workspace/entry.js'
import { readSettings } from '../workspace/read.js'
import { github } from './github/host.js'
import { gitlab } from './gitlab/host.js'
import { usesHexo } from './inferred/signs.js'
import type { MarkdownReading } from './reading.js'
import type { Project } from './site/project.js'
import type { Site } from './site/site.js'

export type GeneratorName = Exclude<FlavorName, keyof typeof HOSTS>

interface Generator {
  /** The paths of its configuration, from the project's folder. */
  configs: string[]
  /** Tells its configuration from that of another tool with the same name. */
  recognizes?(config: Entry, folder: Entry): boolean
  /** Whether its built sites link to `page` for `page.html`. */
  hasCleanUrls?: boolean
  /** Whether its pages often include files from above its folder, whose links it then resolves. */
  includesFromAbove?: boolean
  /** Whether each site has layouts of its own, which may add any section to a page. */
  hasOwnLayouts?: boolean
  loadReading(): Promise<{ reading(options: object): MarkdownReading }>
  loadSite(): Promise<{ open(project: Project): Promise<Site | undefined> }>
}

const named = (names: string[], extensions: string): string[] =>
  names.flatMap((name) => extensions.split(' ').map((extension) => `${name}.${extension}`))
const SCRIPT = 'ts mts js mjs cjs'

export const HOSTS = { gitlab, github }

/** Of two that take the same file for a page, the first here wins. */
export const GENERATORS: Record<GeneratorName, Generator> = {
  docusaurus: {
    configs: named(['docusaurus.config'], SCRIPT),
    hasCleanUrls: true,
    loadReading: () => import('./docusaurus/reading.js'),
    loadSite: () => import('./docusaurus/site.js'),
  },
  vitepress: {
    configs: [...named(['.vitepress/config', '.vitepress/config/index'], SCRIPT), '.vitepress'],
    hasCleanUrls: true,
    loadReading: () => import('./vitepress/reading.js'),
    loadSite: () => import('./vitepress/site.js'),
  },
  starlight: {
    configs: named(['astro.config'], SCRIPT),
    recognizes: (config) => /starlight/i.test(readSettings(config)),
    loadReading: () => import('./starlight/reading.js'),
    loadSite: () => import('./starlight/site.js'),
  },
  mkdocs: {
    configs: [
      ...named(['mkdocs', 'properdocs', '.mkdocs'], 'yml yaml'),
      'zensical.toml',
      // A script completes these.
      ...named(['mkdocs.template', 'mkdocs.base', 'mkdocs-base'], 'yml'),
    ],
    loadReading: () => import('./mkdocs/reading.js'),
    loadSite: () => import('./mkdocs/site.js'),
  },
  mdbook: {
    configs: ['book.toml'],
    loadReading: () => import('./mdbook/reading.js'),
    loadSite: () => import('./mdbook/site.js'),
  },
  hugo: {
    configs: named(
      ['hugo', 'config', 'config/_default/hugo', 'config/_default/config'],
      'toml yaml yml json',
    ),
    // Zola has a `config.toml` and a `content` too.
    recognizes: (config, folder) =>
      config.parent !== folder ||
      config.name.startsWith('hugo') ||
      (folder.children.has('content') && !/^base_url\b/m.test(readSettings(config))),
    hasOwnLayouts: true,
    loadReading: () => import('./hugo/reading.js'),
    loadSite: () => import('./hugo/site.js'),
  },
  sphinx: {
    // Jupyter Book 1 is Sphinx, with its pages listed in `_toc.yml`.
    configs: ['conf.py', '_toc.yml'],
    includesFromAbove: true,
    // Another extension may load MyST.
    recognizes: (config, { children }) =>
      config.name === '_toc.yml'
        ? children.has('_config.yml')
        : (children.has('index.md') ? /myst|sphinx/i : /myst[_-](parser|nb)/).test(readSettings(config)),
    loadReading: () => import('./sphinx/reading.js'),
    loadSite: () => import('./sphinx/site.js'),
  },
  jekyll: {
    configs: named(['_config'], 'yml yaml toml'),
    // Hexo and Jupyter Book have a `_config.yml` too.
    recognizes: (config, folder) =>
      !['_toc.yml', 'scaffolds', 'source/_posts'].some((path) => folder.at(path)) &&
      !usesHexo(folder) &&
      !/^(source_dir|new_post_name|public_dir):/m.test(readSettings(config)),
    hasOwnLayouts: true,
    loadReading: () => import('./jekyll/reading.js'),
    loadSite: () => import('./jekyll/site.js'),
  },
}

export const FLAVOR_NAMES = [...Object.keys(GENERATORS), ...Object.keys(HOSTS)] as FlavorName[]

export const isHost = (flavor: FlavorName): flavor is keyof typeof HOSTS => flavor in HOSTS

/** A site's files are read one after another. */
let recent: { flavor: FlavorName; options: string; reading: MarkdownReading } | undefined

/** `options` are a site's `readingOptions`, as JSON. */
export async function readingFor(flavor: FlavorName, options: string): Promise<MarkdownReading> {
  if (isHost(flavor)) return HOSTS[flavor].reading
  if (recent?.flavor === flavor && recent.options === options) return recent.reading
  const reading = (await GENERATORS[flavor].loadReading()).reading(JSON.parse(options || '{}'))
  recent = { flavor, options, reading }
  return reading
}
