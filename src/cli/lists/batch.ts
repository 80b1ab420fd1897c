import { type ErrorCode, HpurlError } from '../../base/error.js'

/** Why a line or row gave no link. Unlike an error, it can cross to another thread. */
export interface LineFault {
  code: ErrorCode
  message: string
}

export interface LinkBatch {
  /** An empty link stands for a blank line, and gets an empty answer. */
  links: (string | LineFault)[]
  /** Each link's line in the input, from 1. */
  lines: number[]
}

/** The output for one link: by itself if all went well, or with a message for standard error. */
export type Answer = string | { output: string; failed: boolean; message?: string }

/** What a command does with each link. */
export interface Task {
  run(link: string, line: number): Answer | Promise<Answer>
  /** By default, a failure gives no output and a message. */
  onFailure?(fault: LineFault, link: string, line: number): Answer | Promise<Answer>
}

/** A task, and how a worker makes its own copy: by `taskFor(settings)` from `module`. */
export interface Operation {
  task: Task
  recipe?: Recipe
  /** A line that looks like a row of a table is a link too, and is not refused. */
  takesAnyLine?: boolean
  /** Input that may not be what was meant gets a warning. */
  warnsOfDoubts?: boolean
}

export interface Recipe {
  module: string
  settings: unknown
}

export const failureOf = ({ code, message }: LineFault, line: number, output = ''): Answer => ({
  output,
  failed: true,
  message: `line ${line}: ${code}: ${message}`,
})

export async function runBatch(task: Task, { links, lines }: LinkBatch): Promise<Answer[]> {
  const fail: Task['onFailure'] = task.onFailure ?? ((fault, _link, line) => failureOf(fault, line))
  const answers: Answer[] = []
  for (const [index, link] of links.entries()) {
    const line = lines[index] as number
    if (typeof link !== 'string') {
      answers.push(await fail(link, '', line))
      continue
    }
    try {
      const answer = link && task.run(link, line)
      answers.push(typeof answer === 'string' ? answer : await answer)
    } catch (error) {
      if (!(error instanceof HpurlError)) throw error
      answers.push(await fail(error, link, line))
    }
  }
  return answers
}
