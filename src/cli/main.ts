#!/usr/bin/env node
import { run as parse } from './commands/parse.js'

/** From Node 22 on, this keeps the code of the parsers that a check loads beside its own bundle. */
function keepCompiledCode(): void {
  const modules = process.getBuiltinModule('node:module') as { enableCompileCache?(): unknown }
  modules.enableCompileCache?.()
}

const [command, ...args] = process.argv.slice(2)
try {
  if (command === 'check') keepCompiledCode()
  // Scripts call `parse` in loops, and hooks call `check`. Without flags they need no argument parser, which is slow to load.
  const isPlain = !args.some((arg) => arg.startsWith('-'))
  if (isPlain && command === 'parse') await parse(args, {})
  else if (isPlain && command === 'check') await (await import('./commands/check.js')).run(args, {})
  else await (await import('./program.js')).runProgram()
} catch (error) {
  const { reportFailure } = await import('./failure.js')
  reportFailure(error)
}
