// Builds the one package that users install: node scripts/build.mjs [--out DIR] [--no-types]
// It is also the `prepare` script of an install from git, so it has to run on the oldest Node
// that dueq supports, as do the libraries that it imports.
import { readFileSync, realpathSync } from 'node:fs'
import { mkdir, rm, writeFile } from 'node:fs/promises'
import { basename, join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { parseArgs } from 'node:util'
import * as esbuild from 'esbuild'
import { minify_sync } from 'terser'
import { bundledScripts } from './build/bundled.mjs'
import { writeDeclarations } from './build/declarations.mjs'
import { writeNotices } from './build/notices.mjs'
import { entryPoints, externals, root } from './project.mjs'

const DIST = join(root, 'dist')
const CLI_SOURCE = join(root, 'packages/cli/src/main.ts')
const ENGINE = { name: 'engine', source: join(root, 'packages/worker/src/host/install.ts') }
/** Chunks have no side effects, so these only cost a request, or a warning from a bundler. */
const UNUSED_CHUNK_IMPORT = /^import "\.\/chunk-\w+\.js";\n/gm

/**
 * Builds the package into `out`. Only dist is emptied first: any other folder is the caller's.
 * @param {{ out?: string, types?: boolean, command?: boolean }} [options]
 */
export async function build({ out = DIST, types = true, command = true } = {}) {
  const outdir = resolve(out)
  if (outdir === DIST) await rm(outdir, { recursive: true, force: true })
  await mkdir(outdir, { recursive: true })

  const entries = entryPoints()
  const modules = entries.filter(({ name }) => name !== 'worker')
  const worker = entries.filter(({ name }) => name === 'worker')
  const cli = command ? [{ name: 'cli', source: CLI_SOURCE }] : []
  const bundled = await Promise.all([
    // Chunks lie beside the entries, so that `new URL('./worker.js', import.meta.url)` holds in any.
    bundle(modules, outdir, {
      splitting: true,
      chunkNames: '[name]-[hash]',
      stdin: helpersEntry(),
      plugins: [bundledScripts, engineApart],
    }),
    bundle([ENGINE], outdir, { external: [] }),
    // Bundlers may copy the worker as a plain file, so it imports nothing and comes minified.
    bundle(worker, outdir, { external: [], minify: true }),
    bundle(cli, outdir, { platform: 'node' }),
  ])
  const typeFiles = types ? await writeDeclarations(entries, outdir) : []
  await writeNotices([...bundled.flat(), ...typeFiles], outdir)
}

/**
 * The engine that a tab falls back to is a bundle by itself. Were it to share chunks with the tab,
 * every tab would load the parts of them that only the engine uses.
 * @type {esbuild.Plugin}
 */
const engineApart = {
  name: 'engine-apart',
  setup: (build) =>
    build.onResolve({ filter: /host\/install\.ts$/ }, () => ({
      path: `./${ENGINE.name}.js`,
      external: true,
    })),
}

/**
 * An entry that is never written: `dueq` without `openQueue`. Files that the same entries reach
 * share a chunk, so without it one that both a helper and the engine use would tie them together.
 * @returns {esbuild.StdinOptions}
 */
function helpersEntry() {
  const resolveDir = join(root, 'packages/core/src')
  const index = readFileSync(join(resolveDir, 'index.ts'), 'utf8')
  const contents = index.replace(/export \{[^}]*\} from '\.\/open\.ts'/, '')
  return { contents, resolveDir, loader: 'ts' }
}

/**
 * @param {{ name: string, source: string }[]} entries
 * @param {string} outdir
 * @param {esbuild.BuildOptions} options
 * @returns {Promise<string[]>} the files whose code went into the output
 */
async function bundle(entries, outdir, options) {
  const { metafile, outputFiles } = await esbuild.build({
    absWorkingDir: root,
    entryPoints: entries.map(({ name, source }) => ({ in: source, out: name })),
    outdir,
    tsconfig: 'tsconfig.base.json',
    bundle: true,
    format: 'esm',
    target: 'es2022',
    external: [...externals, 'cloudflare:*'],
    legalComments: 'none',
    plugins: [bundledScripts],
    ...options,
    metafile: true,
    write: false,
  })
  for (const { path, text } of outputFiles) {
    if (basename(path) === 'stdin.js') continue
    const mode = text.startsWith('#!') ? 0o755 : 0o644
    const code = options.minify ? minified(text) : text.replace(UNUSED_CHUNK_IMPORT, '')
    await writeFile(path, code, { mode })
  }
  return Object.values(metafile.outputs)
    .flatMap(({ inputs }) => Object.keys(inputs))
    .map((file) => join(root, file))
}

/**
 * After esbuild, terser inlines more and picks names that compress better.
 * @param {string} text
 */
function minified(text) {
  return minify_sync(text, { module: true, ecma: 2020, compress: { passes: 3 } }).code ?? ''
}

if (process.argv[1] && realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  const { values } = parseArgs({
    options: { out: { type: 'string' }, 'no-types': { type: 'boolean' } },
  })
  await build({ out: values.out, types: !values['no-types'] })
}
