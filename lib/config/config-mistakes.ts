// Every mistake in a config file, by its key. The schema's own report stops at the first unknown one.
import * as v from 'valibot'
import { Config, ProjectSettings } from '../../schemas/config.ts'
import { resembles } from './near-miss.ts'
import { oneLine } from './plain-text.ts'

const EXPECTED: Record<keyof Config, string> = {
  $schema: 'a string',
  keepTranscripts: 'true or false',
  recordChanges: 'true or false',
  mainBranch: "a branch's name",
  checkClaims: 'true, false or "strict"',
  testCommand: 'a command line',
  suggestDevlog: 'true or false',
  voice: 'auto, none, say, flite, espeak-ng, or a list of a program and its arguments',
  editor: 'a list of a program and its arguments',
  issueCommand: 'a command line, a list of a program and its arguments, or false',
  projects: 'an object that has settings for each project',
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/** A command may hold a token, so no long value is repeated. */
function described(value: unknown): string {
  const json = JSON.stringify(value)
  if (json.length <= 20) return oneLine(json)
  return Array.isArray(value) ? 'another kind of list' : isObject(value) ? 'an object' : 'a string'
}

function unknownKey(path: string, key: string, known: readonly string[]): string {
  const meant = known.find((name) => resembles(key.replace(/[-_ ]/g, ''), name, Math.ceil(name.length / 3)))
  return `${path} is not a setting${meant ? ` (did you mean ${meant}?)` : ''}`
}

function mistakesAmong(settings: unknown, entries: v.ObjectEntries, parent?: string): string[] {
  if (!isObject(settings))
    return [`${parent ?? 'it'} should be an object of settings, and is ${described(settings)}`]
  return Object.entries(settings).flatMap(([key, value]) => {
    const path = `${parent ? `${parent}.` : ''}${oneLine(key, 60)}`
    const schema = Object.hasOwn(entries, key) ? entries[key] : undefined
    if (!schema) return [unknownKey(path, key, Object.keys(entries))]
    if (key === 'projects' && isObject(value))
      return Object.entries(value).flatMap(([name, own]) =>
        mistakesAmong(own, ProjectSettings.entries, `projects.${oneLine(name, 60)}`),
      )
    if (key !== 'projects' && v.is(schema, value)) return []
    return [`${path} should be ${EXPECTED[key as keyof Config]}, and is ${described(value)}`]
  })
}

export function mistakesIn(config: unknown): string[] {
  return mistakesAmong(config, Config.entries)
}
