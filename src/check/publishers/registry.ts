import type { FlavorName } from '../types.js'
import { docusaurus } from './docusaurus/docusaurus.js'
import type { Flavor } from './flavor.js'
import { github } from './github/github.js'
import { gitlab } from './gitlab/gitlab.js'
import { hugo } from './hugo/hugo.js'
import { mdbook } from './mdbook/mdbook.js'
import { mkdocs } from './mkdocs/mkdocs.js'
import { vitepress } from './vitepress/vitepress.js'

/** Of two configurations in one folder, the first here wins. */
export const FLAVORS: Record<FlavorName, Flavor> = {
  docusaurus,
  vitepress,
  mkdocs,
  mdbook,
  hugo,
  gitlab,
  github,
}

export const FLAVOR_NAMES = Object.keys(FLAVORS) as FlavorName[]
