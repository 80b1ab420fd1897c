// Preloaded into the command: reports the peak resident size of the process, in KiB, on descriptor 3.
if (require('node:worker_threads').isMainThread) {
  process.on('exit', () => {
    const { readFileSync, writeSync } = require('node:fs')
    // On Linux, maxRSS starts from the size of the parent process.
    const peak =
      process.platform === 'linux'
        ? /VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1]
        : process.resourceUsage().maxRSS
    writeSync(3, `${peak}`)
  })
}
