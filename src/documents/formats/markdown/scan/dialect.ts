/** Where a site generator's Markdown differs from GitHub's. */
export interface Dialect {
  /** Tags are JSX, `import` starts code, and any block may be indented at will. */
  isMdx?: boolean | undefined
  /** `false` where indented lines are prose. */
  indentedCode?: boolean | undefined
  /** `false` where the lines after a tag are still Markdown. */
  htmlBlocks?: boolean | undefined
  /** The lines after a tag with a `markdown` attribute are Markdown, as in kramdown. */
  markdownInHtml?: boolean | undefined
  /** A destination may hold `{{ … }}` and `{% … %}`, with spaces. */
  templates?: boolean | undefined
  /** Matches the info string of the fences that hold Markdown, as MyST's `{note}` does. */
  proseFences?: RegExp | undefined
}
