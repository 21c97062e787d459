// Looks up features in MDN's compatibility data. A path is such as `api.URL.canParse_static`.
import data from '@mdn/browser-compat-data' with { type: 'json' }

/**
 * @typedef {import('@mdn/browser-compat-data').Identifier} Feature
 * @typedef {Partial<Record<import('@mdn/browser-compat-data').BrowserName, string>>} Versions
 */

const ROOTS = ['javascript.builtins', 'api']

/** The interfaces of the globals that are objects, where the name does not give it. */
const INTERFACES = new Map([
  ['indexedDB', 'IDBFactory'],
  ['localStorage', 'Storage'],
  ['caches', 'CacheStorage'],
  ['customElements', 'CustomElementRegistry'],
])

/** @type {(path: string) => Feature | undefined} */
const featureAt = (path) =>
  path
    .split('.')
    .reduce((at, key) => (at && Object.hasOwn(at, key) ? at[key] : undefined), Object(data))

/** @type {(paths: string[]) => string[]} */
const firstKnown = (paths) => paths.filter((path) => featureAt(path)?.__compat).slice(0, 1)

/** @param {string} name */
export function globalNamed(name) {
  return firstKnown([...ROOTS, 'api.Window'].map((root) => `${root}.${name}`))
}

/**
 * @param {string} global a class or an object, such as `URL` or `navigator`
 * @param {string} name
 */
export function memberOf(global, name) {
  const type = INTERFACES.get(global) ?? global.replace(/^./, (first) => first.toUpperCase())
  const owners = ROOTS.flatMap((root) => [`${root}.${global}`, `${root}.${type}`])
  return firstKnown(owners.flatMap((owner) => [`${owner}.${name}_static`, `${owner}.${name}`]))
}

const members = Map.groupBy(
  [...ROOTS, 'javascript.builtins.Intl'].flatMap((root) =>
    Object.entries(featureAt(root) ?? {}).flatMap(([type, feature]) =>
      Object.keys(feature).flatMap((name) => firstKnown([`${root}.${type}.${name}`])),
    ),
  ),
  (path) => path.split('.').at(-1),
)

/**
 * The members of every class that have this name.
 * @param {string} name
 */
export function membersNamed(name) {
  return members.get(name) ?? []
}

/**
 * Those of `versions` that lack a feature, as `safari 16.4`. One that has no data counts as having it.
 * @param {string} path
 * @param {Versions} versions
 */
export function lacking(path, versions) {
  const support = featureAt(path)?.__compat?.support
  if (!support) throw new Error(`The compatibility data has no ${path}.`)
  return Object.entries(versions)
    .filter(([runtime, version]) => {
      const statements = support[/** @type {keyof Versions} */ (runtime)]
      return statements && ![statements].flat().some((statement) => covers(statement, version))
    })
    .map((entry) => entry.join(' '))
}

/**
 * @param {import('@mdn/browser-compat-data').SimpleSupportStatement} statement
 * @param {string} version
 */
function covers({ version_added, version_removed, flags, prefix, alternative_name }, version) {
  if (!version_added || flags || prefix || alternative_name) return false
  return (
    isAtLeast(version, version_added) && !(version_removed && isAtLeast(version, version_removed))
  )
}

/**
 * @param {string} version
 * @param {string} other may also be `≤37` or `preview`, which sorts after every number
 */
function isAtLeast(version, other) {
  return version.localeCompare(other.replace('≤', ''), 'en', { numeric: true }) >= 0
}
