import { readFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import { incompatibilities } from './check.mjs'
import { OLDEST_BROWSERS, OLDEST_NODE } from './oldest.mjs'

const check = (code, versions = OLDEST_BROWSERS, exempt = []) =>
  incompatibilities({ 'app.js': code }, versions, exempt).join('\n')

it.each([
  ['\nURL.canParse("/")', /^app.js:2: api.URL.canParse_static .* safari_ios 16.4$/],
  ['Response.json({})', /Response.json_static .* safari 16.4/],
  ['globalThis.AbortSignal.any([])', /AbortSignal.any_static/],
  ['const { promise } = Promise.withResolvers()', /Promise.withResolvers/],
  ['[].map(URL.parse)', /URL.parse_static/],
  ['new Float16Array(1)', /Float16Array/],
  ['requestIdleCallback(() => {})', /requestIdleCallback .* safari 16.4/],
  ['navigator.connection.type', /Navigator.connection/],
  ['export const f = (set) => set.isSubsetOf(set)', /Set.isSubsetOf/],
  ['export const f = (store) => store.getAllRecords()', /getAllRecords/],
  ['export const f = async (blob) => ({ bytes: await blob.bytes() })', /\.bytes/],
  ['/[a--b]/v', /syntax is too new/],
  ['{ using file = open() }', /syntax is too new/],
])('refuses %j', (code, problem) => {
  expect(check(code)).toMatch(problem)
})

it.each([
  'export const f = async (response) => [await response.json(), [1].findLast(Boolean)]',
  'indexedDB.databases(); AbortSignal.timeout(1); class A { static { /(?<=a)b/ } }',
  'const URL = { canParse: Boolean }; URL.canParse.length',
  'class Set2 { union() {} }; new Set2().union()',
  'typeof Float16Array; Symbol.asyncDispose ?? 1; globalThis.requestIdleCallback?.(Boolean)',
])('passes %j', (code) => {
  expect(check(code)).toBe('')
})

it('goes by the versions that it is given', () => {
  expect(check('class A { static {} }', { safari: '16.3' })).toMatch('initialization_blocks')
  expect(check('await 1', { safari: '14' })).toMatch('await.top_level')
  expect(check('indexedDB.databases()', { firefox: '125' })).toMatch('IDBFactory.databases')
  expect(check('AbortSignal.any([])', { nodejs: '20.1.0' })).toMatch('nodejs 20.1.0')
  expect(check('AbortSignal.any([])', { nodejs: '20.10.0' })).toBe('')
})

it('passes over an exempt feature', () => {
  expect(check('new SharedWorker("")')).toMatch('chrome_android')
  expect(check('new SharedWorker("")', OLDEST_BROWSERS, ['api.SharedWorker'])).toBe('')
})

it('checks the versions that the manual states', () => {
  const page = readFileSync(new URL('../../docs/install.md', import.meta.url), 'utf8')
  const stated = (name) =>
    new RegExp(`^\\|[^|]*\\b${name}\\b[^|]*\\| ([\\d.]+)`, 'm').exec(page)?.[1]
  for (const [browser, version] of Object.entries(OLDEST_BROWSERS)) {
    expect(stated(browser.replace(/^./, (first) => first.toUpperCase()).split('_')[0])).toBe(
      version,
    )
  }
  expect(`${stated('Node')}.0`).toBe(OLDEST_NODE)
})
