// A user's project outside the checkout, with dueq installed by npm. It comes from a packed build
// of the present sources or, with DUEQ_INSTALL=git, from the last commit.
import { cp, mkdir, realpath, symlink, writeFile } from 'node:fs/promises'
import { delimiter, dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { test } from '@playwright/test'
import { build } from '../../scripts/build.mjs'
import { readPage } from '../../scripts/docs/page.mjs'
import { oldestNode } from '../../scripts/oldest-node.mjs'
import { root } from '../../scripts/project.mjs'
import { tempDir } from '../support/temp.ts'
import { run } from './processes.ts'

/** Lent from the repository's own, so that tests download next to nothing. */
const TOOLS = [
  '@cloudflare/workers-types',
  '@playwright/test',
  '@types/node',
  '@types/react',
  '@types/react-dom',
  'react',
  'react-dom',
  'typescript',
  'vite',
  'webpack',
  'wrangler',
]

/** Packs a build of the present sources. */
async function pack(): Promise<string> {
  const folder = tempDir('package')
  await build({ out: join(folder, 'dist') })
  await cp(join(root, 'package.json'), join(folder, 'package.json'))
  const name = await run(folder, ['npm', 'pack', '--ignore-scripts', '--silent'])
  return join(folder, name.trim())
}

let packed: Promise<string> | undefined

export const GIT_SOURCE = `git+${pathToFileURL(root)}`

/** What to give a package manager to install dueq. */
export async function packageSource(): Promise<string> {
  if (process.env.DUEQ_INSTALL === 'git') return GIT_SOURCE
  packed ??= pack()
  return packed
}

/** The variables under which commands find the oldest Node that dueq supports. */
export async function onOldestNode(): Promise<{ PATH: string }> {
  return { PATH: dirname(await oldestNode()) + delimiter + process.env.PATH }
}

/** Installs what the folder's package.json names, and `packages`. */
export function npmInstall(folder: string, packages: string[], variables = {}): Promise<string> {
  const quietly = ['--prefer-offline', '--no-audit', '--no-fund']
  return run(folder, ['npm', 'install', ...quietly, ...packages], variables)
}

async function install(packages: string[]): Promise<string> {
  const folder = tempDir('installed')
  await writeFile(join(folder, 'package.json'), '{}')
  await npmInstall(folder, [await packageSource(), ...packages], await onOldestNode())
  return join(folder, 'node_modules')
}

async function copyOf(template: string): Promise<string> {
  const folder = tempDir('project')
  const filter = (file: string): boolean =>
    !/[\\/](node_modules|\.wrangler|\.dev\.vars)$/.test(file)
  await cp(join(root, template), folder, { recursive: true, filter })
  return folder
}

const installs = new Map<string, Promise<string>>()

/**
 * A new project: a copy of `template`, a folder of the repository, with dueq, `packages` and the
 * tools.
 */
export async function newProject(template: string, ...packages: string[]): Promise<string> {
  // Whichever test comes first also builds and installs.
  test.slow()
  const installed = installs.get(packages.join()) ?? install(packages)
  installs.set(packages.join(), installed)
  const folder = await copyOf(template)
  const modules = join(folder, 'node_modules')
  await cp(await installed, modules, { recursive: true, verbatimSymlinks: true })
  for (const tool of TOOLS) {
    await mkdir(dirname(join(modules, tool)), { recursive: true })
    await symlink(await realpath(join(root, 'node_modules', tool)), join(modules, tool))
  }
  return folder
}

/** A new project that is lent no tools, and downloads those that its package.json names. */
export async function newProjectWithOwnTools(template: string): Promise<string> {
  test.slow()
  const folder = await copyOf(template)
  await npmInstall(folder, [await packageSource()])
  return folder
}

/** The one TypeScript sample in a page of the manual that holds `sign`. */
export function sampleOf(page: string, sign: string): string {
  const found = readPage(join(root, page)).samples.filter(({ code }) => code.includes(sign))
  if (found.length !== 1) throw new Error(`${page} has ${found.length} samples with ${sign}`)
  return found[0].code
}
