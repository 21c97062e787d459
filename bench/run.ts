// npm run bench -- [PART...] [--rounds N] [--jobs N] [--write]
import { execFileSync } from 'node:child_process'
import { readFile, writeFile } from 'node:fs/promises'
import { cpus, totalmem } from 'node:os'
import { fileURLToPath } from 'node:url'
import { parseArgs } from 'node:util'
import { BROWSER_PARTS } from './browser/parts.ts'
import { bundles } from './bundles.ts'
import { chart } from './chart.ts'
import { EDGE_PARTS } from './edge/parts.ts'
import { type Part, Report } from './report.ts'
import { strain } from './strain/part.ts'

const PARTS: Record<string, Part> = { ...BROWSER_PARTS, ...EDGE_PARTS, strain, bundles }
const PAGE = new URL('../docs/speed.md', import.meta.url)
const CHART = new URL('../docs/images/speed.svg', import.meta.url)
const FIGURES = /(<!-- figures -->\n)[\s\S]*(<!-- end of figures -->)/

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: 'string', default: '5' },
    jobs: { type: 'string', default: '1000000' },
    write: { type: 'boolean' },
  },
})
const names = positionals.length > 0 ? positionals : Object.keys(PARTS)
const [rounds, largeJobs] = [Number(values.rounds), Number(values.jobs)]
if (!names.every((name) => name in PARTS)) {
  throw new Error(`The parts are: ${Object.keys(PARTS).join(', ')}.`)
}
if (!(rounds >= 1 && largeJobs % 10_000 === 0 && largeJobs > 0)) {
  throw new Error('--rounds must be at least 1, and --jobs a multiple of 10000.')
}
if (values.write && positionals.length > 0) throw new Error('--write needs every part to run.')

// The peers are not part of the workspace, so that only a benchmark installs them.
execFileSync(
  'npm',
  ['install', '--legacy-peer-deps', '--ignore-scripts', '--no-package-lock', '--silent'],
  {
    cwd: new URL('peers', import.meta.url),
    stdio: 'inherit',
  },
)

const report = new Report()
for (const name of names) {
  console.error(`${new Date().toISOString().slice(11, 19)} Running "${name}"`)
  await PARTS[name]?.({ report, rounds, largeJobs })
}
console.log(report.targetTable())

if (values.write) {
  const machine = `${cpus().length} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB`
  const heading = `Measured on ${new Date().toISOString().slice(0, 10)}, on ${machine}.`
  const figures = `${heading}\n\n${report.toMarkdown()}`
  const page = await readFile(PAGE, 'utf8')
  await writeFile(
    PAGE,
    page.replace(FIGURES, (_, start, end) => start + figures + end),
  )
  execFileSync('biome', ['format', '--write', fileURLToPath(PAGE)])
  await writeFile(CHART, chart(report.targets))
}
