// Turns tsc's declarations into ones that resolve on a user's machine. Only the files that an entry
// point reaches are kept, and the types of bundled libraries are copied in beside them.
import { existsSync } from 'node:fs'
import { mkdir, readFile, writeFile } from 'node:fs/promises'
import { dirname, join, relative, resolve, sep } from 'node:path'
import * as esbuild from 'esbuild'
import {
  externals,
  packageOf,
  readJson,
  root,
  sourceOf,
  tsc,
  withScratchFolder,
} from '../project.mjs'
import { libraryFolderOf } from './notices.mjs'

const PACKAGES = join(root, 'packages')
/** Few projects have these in their `lib`. */
const DISPOSAL_TYPES = '/// <reference lib="esnext.disposable" />\n'
/** Matches comments too, so that an import in a doc comment's example is passed over. */
const COMMENT_OR_IMPORT = /\/\*[\s\S]*?\*\/|\/\/.*|\b(from |import\(|import )(['"])([^'"\n]+)\2/g

/**
 * Writes `NAME.d.ts` for each entry, and what those import under `types/`.
 * @param {{ name: string, source: string }[]} entries
 * @param {string} outdir
 * @returns {Promise<string[]>} the files that were copied
 */
export function writeDeclarations(entries, outdir) {
  return withScratchFolder(async (emitted) => {
    for (const { source } of entries) await emit(source, entries, emitted)
    /** Where each declaration file goes. A Map's iterator also visits what is added on the way. */
    const targets = new Map(
      entries.map(({ name, source }) => [emittedOf(source, emitted), join(outdir, `${name}.d.ts`)]),
    )
    for (const [file, target] of targets) {
      const text = await rewriteImports(await readFile(file, 'utf8'), async (specifier) => {
        const imported = await locate(specifier, file, emitted)
        if (!imported) return specifier
        const to = targets.get(imported) ?? join(outdir, 'types', placeOf(imported, emitted))
        targets.set(imported, to)
        return specifierOf(to, target)
      })
      await mkdir(dirname(target), { recursive: true })
      await writeFile(target, /\bAsyncDisposable\b/.test(text) ? DISPOSAL_TYPES + text : text)
    }
    return [...targets.keys()].filter((file) => !file.startsWith(emitted))
  })
}

/**
 * Runs tsc once for the package that holds `source`, with that package's own global types.
 * @param {string} source
 * @param {{ source: string }[]} entries
 * @param {string} emitted
 */
async function emit(source, entries, emitted) {
  const [name = ''] = relative(PACKAGES, source).split(sep)
  const config = join(emitted, `${name}.json`)
  if (existsSync(config)) return
  const folder = join(PACKAGES, name, sep)
  const project = {
    extends: join(folder, 'tsconfig.json'),
    files: entries.map((entry) => entry.source).filter((file) => file.startsWith(folder)),
    include: [join(folder, 'src/**/*.d.ts')],
    compilerOptions: {
      noEmit: false,
      noCheck: true,
      declaration: true,
      emitDeclarationOnly: true,
      rootDir: PACKAGES,
      outDir: emitted,
    },
  }
  await writeFile(config, JSON.stringify(project))
  const errors = await tsc(config)
  if (errors) throw new Error(`tsc could not declare packages/${name}:\n${errors}`)
}

/**
 * @param {string} source
 * @param {string} emitted
 */
function emittedOf(source, emitted) {
  return join(emitted, relative(PACKAGES, source)).replace(/\.[jt]s$/, '.d.ts')
}

/**
 * The declaration file behind an import, or nothing if users can resolve the import as it is.
 * @param {string} specifier
 * @param {string} importer
 * @param {string} emitted
 */
async function locate(specifier, importer, emitted) {
  const source = sourceOf(specifier)
  if (source) return emittedOf(source, emitted)
  if (specifier.startsWith('.')) {
    const [, stem = '', kind = ''] = /^(.*?)(?:(?:\.d)?\.([cm]?)[jt]s)?$/.exec(specifier) ?? []
    return resolve(dirname(importer), `${stem}.d.${kind}ts`)
  }
  if (specifier.includes(':') || externals.includes(packageOf(specifier))) return undefined
  if (packageOf(specifier) === '@cloudflare/workers-types') {
    throw new Error(
      `${relative(emitted, importer)} imports ${specifier}, which users may not have. ` +
        'Use the global Workers types, or import from cloudflare:workers.',
    )
  }
  return libraryTypesOf(specifier, libraryFolderOf(importer) ?? root)
}

/**
 * Asks esbuild's resolver for a library's types, as it already understands `exports` maps.
 * @param {string} specifier
 * @param {string} resolveDir
 */
async function libraryTypesOf(specifier, resolveDir) {
  const { metafile } = await esbuild.build({
    absWorkingDir: root,
    stdin: { contents: `import ${JSON.stringify(specifier)}`, resolveDir },
    conditions: ['types'],
    mainFields: ['types', 'typings', 'main'],
    resolveExtensions: ['.d.ts', '.js'],
    loader: Object.fromEntries(['.ts', '.mts', '.js', '.mjs'].map((kind) => [kind, 'empty'])),
    ignoreAnnotations: true,
    bundle: true,
    write: false,
    metafile: true,
  })
  const [file = ''] = Object.keys(metafile.inputs)
  return join(root, file).replace(/\.(m?)js$/, '.d.$1ts')
}

/**
 * A file's path under `types/`.
 * @param {string} file
 * @param {string} emitted
 */
function placeOf(file, emitted) {
  if (file.startsWith(emitted)) return relative(emitted, file).replace(`${sep}src${sep}`, sep)
  const library = libraryFolderOf(file) ?? root
  return join('vendor', readJson(join(library, 'package.json')).name, relative(library, file))
}

/**
 * @param {string} file
 * @param {string} importer
 */
function specifierOf(file, importer) {
  const path = relative(dirname(importer), file).replaceAll(sep, '/')
  return (path.startsWith('.') ? path : `./${path}`).replace(/\.d\.([cm]?)ts$/, '.$1js')
}

/**
 * @param {string} text
 * @param {(specifier: string) => Promise<string>} rewrite
 */
async function rewriteImports(text, rewrite) {
  const rewritten = new Map()
  for (const [, , , specifier] of text.matchAll(COMMENT_OR_IMPORT)) {
    if (specifier) rewritten.set(specifier, await rewrite(specifier))
  }
  return text.replace(COMMENT_OR_IMPORT, (whole, lead, quote, specifier) =>
    specifier ? `${lead}${quote}${rewritten.get(specifier)}${quote}` : whole,
  )
}
