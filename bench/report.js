// Turns the benchmark's results into the tables and the chart of docs/performance.md.
const fastestPeer = ({ hpurl: _, ...peers }) => Object.entries(peers).sort((a, b) => a[1] - b[1])[0]
const speedUp = ({ times }) => fastestPeer(times)[1] / times.hpurl
const whole = (number) => Math.round(number).toLocaleString('en')

const table = (head, rows) =>
  [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n')

const speedTable = (rows) =>
  table(
    ['Work', 'hpurl, ns', 'Fastest peer, ns', 'Times as fast'],
    rows.map((row) => [
      row.work,
      whole(row.times.hpurl),
      `${whole(fastestPeer(row.times)[1])} (${fastestPeer(row.times)[0]})`,
      speedUp(row).toFixed(2),
    ]),
  )
const ratioTable = (title) => (rows) =>
  table(
    ['Work', title],
    rows.map(({ work, ratio }) => [work, ratio.toFixed(2)]),
  )

export const TABLES = {
  library: speedTable,
  busy: speedTable,
  chromium: speedTable,
  lists: speedTable,
  start: ratioTable('Times a bare `node`'),
  packing: ratioTable("Length, as a share of lz-string's"),
  documents: ratioTable('1,000 fragments, as times one'),
  keeping: ratioTable('Times a plain check'),
  quotes: (rows) =>
    table(
      ['Work', 'Files', 'Tried', 'Found', 'Wrong'],
      rows.map(({ work, files, found, missed, wrong }) => {
        const tried = found + missed + wrong
        return [work, files, whole(tried), `${((100 * found) / tried).toFixed(1)}%`, wrong]
      }),
    ),
  check: (rows) =>
    table(
      ['Site', 'hpurl, s', 'Peer, s', 'Times as fast', "hpurl's peak memory, MB"],
      rows.map((row) => [
        row.work,
        row.times.hpurl.toFixed(2),
        `${fastestPeer(row.times)[1].toFixed(2)} (${fastestPeer(row.times)[0]})`,
        speedUp(row).toFixed(2),
        whole(row.megabytes),
      ]),
    ),
  memory: (rows) =>
    table(
      ['Work', 'Peak memory, MB'],
      rows.map(({ work, megabytes }) => [work, whole(megabytes)]),
    ),
  scaling: (rows) =>
    table(
      ['Work', 'Time', 'Time outside the collector', 'Heap allocated', 'The larger: ms', 'Peak MB'],
      rows.map(({ work, ratios, milliseconds, megabytes }) => [
        work,
        ...ratios.map((ratio) => `× ${ratio.toFixed(1)}`),
        whole(milliseconds),
        whole(megabytes),
      ]),
    ),
  sizes: (rows) =>
    table(
      ['Bundle', 'Bytes', 'Budget', 'Peer'],
      rows.map(({ work, bytes, budget, peer, peerBytes }) => [
        work,
        whole(bytes),
        bytes > budget ? `${whole(budget)}, **over**` : whole(budget),
        peer ? `${whole(peerBytes)} (${peer})` : '',
      ]),
    ),
}

export function chart(rows) {
  const [LEFT, WIDTH, STEP, TOP] = [230, 360, 24, 36]
  const unit = WIDTH / Math.max(...rows.map(speedUp))
  const bars = rows.map((row, index) => {
    const [y, length] = [TOP + index * STEP, Math.round(speedUp(row) * unit)]
    return `<text x="${LEFT - 8}" y="${y + 13}" text-anchor="end">${row.work}</text>
<rect x="${LEFT}" y="${y}" width="${length}" height="17" rx="3" fill="${speedUp(row) < 1 ? '#9a978f' : '#5033dc'}"/>
<text x="${LEFT + Math.max(length, Math.round(unit)) + 6}" y="${y + 13}">${speedUp(row).toFixed(2)} × ${fastestPeer(row.times)[0]}</text>`
  })
  const height = TOP + rows.length * STEP + 10
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 760 ${height}" font-family="system-ui, sans-serif" font-size="13" role="img">
<title>How many times as fast hpurl is as its fastest peer</title>
<rect width="100%" height="100%" fill="#fff"/>
<text x="${LEFT}" y="22" font-weight="600">Times as fast as the fastest peer; the line is a tie</text>
${bars.join('\n')}
<path d="M${Math.round(LEFT + unit)} ${TOP - 4}V${height - 10}" stroke="#e08a00" stroke-width="2"/>
</svg>
`
}
