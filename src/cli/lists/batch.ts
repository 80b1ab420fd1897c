import { HpurlError } from '../../base/error.js'
import type { Batch } from './line-reader.js'

/** What a command does with each link of a list. */
export interface Task {
  /** The line to print. */
  run(link: string, line: number): string | Promise<string>
  /** The line to print for a failure. Without it, an empty line and a message. */
  onFailure?(error: HpurlError, link: string, line: number): string
}

export interface BatchResult {
  output: string
  messages: string[]
  links: number
  failures: number
}

export async function runBatch(task: Task, { first, lines }: Batch): Promise<BatchResult> {
  const result: BatchResult = { output: '', messages: [], links: 0, failures: 0 }
  for (const [index, link] of lines.entries()) {
    if (link === '') continue
    const line = first + index
    result.links++
    try {
      if (link === null) throw new HpurlError('TOO_LARGE', 'The line is over 2 MiB')
      const output = task.run(link, line)
      result.output += `${typeof output === 'string' ? output : await output}\n`
    } catch (error) {
      if (!(error instanceof HpurlError)) throw error
      result.failures++
      result.output += `${task.onFailure?.(error, link ?? '', line) ?? ''}\n`
      if (!task.onFailure) result.messages.push(`line ${line}: ${error.code}: ${error.message}`)
    }
  }
  return result
}
