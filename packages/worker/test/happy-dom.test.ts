// @vitest-environment happy-dom
import { testInEmulatedDom } from './cases.ts'

testInEmulatedDom()
