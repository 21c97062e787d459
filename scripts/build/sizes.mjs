// What a tab and the SharedWorker load, minified and gzipped.
import { readFile, writeFile } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { gzipSync } from 'node:zlib'
import * as esbuild from 'esbuild'
import { build } from '../build.mjs'
import { withScratchFolder } from '../project.mjs'

const APP = `
  import { openQueue } from './dist/browser.js'
  const queue = openQueue('jobs')
  await queue.push(1)
  await queue.pop()
  queue.work(console.log)
`

/**
 * Bundles a small app as a user would, and returns the files that it loads before it runs.
 * @param {string} folder
 */
async function filesOfTab(folder) {
  await writeFile(join(folder, 'app.js'), APP)
  const { metafile } = await esbuild.build({
    absWorkingDir: folder,
    entryPoints: ['app.js'],
    outdir: 'site',
    bundle: true,
    splitting: true,
    format: 'esm',
    minify: true,
    metafile: true,
  })
  const files = new Set(['site/app.js'])
  for (const file of files) {
    for (const { kind, path } of metafile.outputs[file]?.imports ?? []) {
      if (kind === 'import-statement') files.add(path)
    }
  }
  return [...files].map((file) => resolve(folder, file))
}

/** @param {string[]} files */
async function gzippedKilobytes(files) {
  let bytes = 0
  for (const file of files) bytes += gzipSync(await readFile(file), { level: 9 }).length
  return bytes / 1000
}

/** @returns {Promise<{ entry: string, kilobytes: number, budget: number, goal: number }[]>} */
export function bundleSizes() {
  return withScratchFolder(async (folder) => {
    await build({ out: join(folder, 'dist'), types: false, command: false })
    const tab = await gzippedKilobytes(await filesOfTab(folder))
    const worker = await gzippedKilobytes([join(folder, 'dist/worker.js')])
    return [
      { entry: 'dueq/browser', kilobytes: tab, budget: 22, goal: 12 },
      { entry: 'dueq/worker', kilobytes: worker, budget: 60, goal: 30 },
    ]
  })
}
