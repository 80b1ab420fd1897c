// A site has `files`, and `pages` in its `folder`. Each page of `from` gets links to all of them in every spelling,
// and the first gets `links` too. `from` and `builtHeadings` tell where the generator puts those pages.
export { docusaurus } from './docusaurus.js'
export { hugo, hugoWithLanguages, hugoWithUglyUrls } from './hugo.js'
export { jekyll, jekyllOnGithubPages } from './jekyll.js'
export { mdbook } from './mdbook.js'
export { mkdocs, mkdocsWithPymdownx, mkdocsWithUnicode } from './mkdocs.js'
export { sphinx } from './sphinx.js'
export { starlight } from './starlight.js'
export { vitepress, vitepress2 } from './vitepress.js'
