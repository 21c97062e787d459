// Fails if dist uses syntax or an API that the oldest supported browsers, or Node, lack.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { incompatibilities } from './compat/check.mjs'
import { OLDEST_BROWSERS, OLDEST_NODE } from './compat/oldest.mjs'
import { entryPoints, root } from './project.mjs'

const [dist = join(root, 'dist')] = process.argv.slice(2)

/** These run only in a Worker. */
const EDGE_ENTRIES = ['edge', 'inspector-page']

/** Features that the code tests for, though not where it uses them, and mere namesakes. */
const EXEMPT_IN_BROWSERS = [
  'api.SharedWorker',
  'api.Element.moveBefore',
  'api.CSSCounterStyleRule.fallback',
]
const EXEMPT_IN_NODE = ['api.WebSocket', 'api.Navigator.onLine', 'api.Navigator.locks']

/**
 * The code of some entry points and of every file that they import.
 * @param {string[]} entries
 */
function scriptsOf(entries) {
  /** @type {Record<string, string>} */
  const scripts = {}
  const files = new Set(entries.map((name) => `${name}.js`))
  for (const file of files) {
    scripts[file] = readFileSync(join(dist, file), 'utf8')
    for (const [, imported = ''] of scripts[file].matchAll(/"\.\/([\w-]+\.js)"/g))
      files.add(imported)
  }
  return scripts
}

async function scriptOfInspectorPage() {
  const { inspectorPage } = await import(pathToFileURL(join(dist, 'inspector-page.js')).href)
  const [, script] = /<script.*?>(.+)<\/script>/s.exec(await inspectorPage().text()) ?? []
  if (!script) throw new Error("The inspector's page has no script to check.")
  return script
}

const entries = entryPoints().flatMap(({ name }) => (EDGE_ENTRIES.includes(name) ? [] : name))
const inBrowsers = { ...scriptsOf(entries), "the inspector's page": await scriptOfInspectorPage() }
const inNode = scriptsOf(['index', 'client', 'memory', 'testing', 'cli'])
const problems = [
  ...incompatibilities(inBrowsers, OLDEST_BROWSERS, EXEMPT_IN_BROWSERS),
  ...incompatibilities(inNode, { nodejs: OLDEST_NODE }, EXEMPT_IN_NODE),
]
for (const problem of problems) console.error(problem)
const [browserCount, nodeCount] = [inBrowsers, inNode].map((each) => Object.keys(each).length)
console.log(
  `${browserCount} scripts for browsers, ${nodeCount} for Node: ${problems.length} problems`,
)
if (problems.length > 0) process.exitCode = 1
