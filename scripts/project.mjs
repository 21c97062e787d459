import { execFile } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { mkdir, mkdtemp, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'

/** The root of the repository. */
export const root = fileURLToPath(new URL('..', import.meta.url))

/** Holds fetched tools and scratch files. Git ignores it. */
export const cache = join(root, '.cache')

/** @param {string} file */
export function readJson(file) {
  return JSON.parse(readFileSync(file, 'utf8'))
}

export const manifest = readJson(join(root, 'package.json'))

/** The libraries that users install, which stay outside the bundle. */
export const externals = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies })

/** @type {Record<string, [string]>} */
const paths = readJson(join(root, 'tsconfig.base.json')).compilerOptions.paths

/**
 * The source file that the tsconfig paths give for `dueq/browser` or `@dueq/core/errors.ts`.
 * @param {string} specifier
 */
export function sourceOf(specifier) {
  for (const [alias, [target]] of Object.entries(paths)) {
    if (alias === specifier) return join(root, target)
    if (alias.endsWith('*') && specifier.startsWith(alias.slice(0, -1))) {
      return join(root, target.slice(0, -1), specifier.slice(alias.length - 1))
    }
  }
  return undefined
}

/** The package's entry points, by the name of their file in dist: `dueq/edge` is `edge`. */
export function entryPoints() {
  return Object.entries(paths)
    .filter(([alias]) => !alias.startsWith('@'))
    .map(([alias, [target]]) => ({
      name: alias.split('/')[1] ?? 'index',
      source: join(root, target),
    }))
}

/**
 * The package that a bare specifier names: `hono` for `hono/cors`.
 * @param {string} specifier
 */
export function packageOf(specifier) {
  return specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/')
}

/**
 * Runs `use` on a new folder, then removes it. The folder lies inside the repository, so that code
 * in it finds the installed libraries.
 * @template T
 * @param {(folder: string) => Promise<T>} use
 */
export async function withScratchFolder(use) {
  await mkdir(cache, { recursive: true })
  const folder = await mkdtemp(join(cache, 'scratch-'))
  try {
    return await use(folder)
  } finally {
    await rm(folder, { recursive: true, force: true })
  }
}

/**
 * Runs tsc on a project, and returns its errors as text: empty if there are none.
 * @param {string} config
 * @param {string} [cwd] what the paths in the errors start from
 */
export function tsc(config, cwd = root) {
  // Node 20.1 refuses bin/tsc, a module with no extension that only imports this.
  const args = [join(root, 'node_modules/typescript/lib/tsc.js'), '--pretty', 'false', '-p', config]
  return promisify(execFile)(process.execPath, args, { cwd }).then(
    () => '',
    (error) => String(error.stdout || error.message),
  )
}
