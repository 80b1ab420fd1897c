// npm run example NAME
const NAMES = ['dashboard', 'table', 'form', 'invite', 'magic-link', 'accounts', 'embed']
const name = process.argv[2]
if (NAMES.includes(name)) {
  const { start } = await import(`./${name}/server.js`)
  const { url } = await start({ port: Number(process.env.PORT ?? 4000), log: console.log })
  console.log(`Open ${url}`)
} else {
  console.error(`Usage: npm run example ${NAMES.join('|')}`)
  process.exitCode = 2
}
