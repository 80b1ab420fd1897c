import { Setting } from '../settings/setting.js'
import type { Project } from '../site/project.js'

/** The settings of `conf.py`, or those that Jupyter Book makes of its `_config.yml`. */
export async function readConfig(project: Project): Promise<Setting> {
  if (project.config !== '_toc.yml') return project.settings()
  const book = await project.settings('_config.yml')
  const own = Setting.of({
    extensions: ['sphinx.ext.intersphinx', ...book.get('sphinx', 'extra_extensions').texts],
    exclude_patterns: book.get('exclude_patterns').texts,
    html_static_path: ['_static'],
    html_baseurl: book.get('html', 'baseurl').text,
  })
  return own.mergedWith(book.get('sphinx', 'config'))
}

/** The endings of the files that are documents. */
export function endingsOf(config: Setting): string[] {
  const own = ['source_suffix', 'nb_custom_formats']
    .map((key) => config.get(key))
    .flatMap(({ texts, entries }) => [...texts, ...entries.map(([ending]) => ending)])
  return [...new Set(['.md', '.rst', '.ipynb', ...own.filter((ending) => ending.startsWith('.'))])]
}
