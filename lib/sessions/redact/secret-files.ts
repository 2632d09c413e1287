import { KEY_FILES } from '../../shell/secrets.ts'

const SAMPLE = /[._-](?:example|sample|template|tmpl|tpl|dist|defaults?|schema|pub)(?:$|\.)/i

/** A module named `credentials.ts` or `.env.d.ts` handles secrets, and holds none. */
const SOURCE = /\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|kt|swift|cs|php|c|h|cpp|md|mdx|html|css|vue|svelte)$/i

const NAMES = [
  ...KEY_FILES,
  /^\.env(?:rc)?(?:$|[._~-])|\.env(?:$|\.(?:local|bak|prod|production)$)|^\.(?:dev\.vars|flaskenv)$/i,
  /^\.(?:git-credentials|vault-token|dockercfg|s3cfg|boto|my\.cnf|yarnrc\.yml)$|^(?:auth\.json|kubeconfig)$/i,
  /^\.?(?:credentials?|secrets?)(?:\.\w+)?\.(?:json|ya?ml|toml|ini|xml|csv|txt|properties|conf)$/i,
  /^\.?credentials$|^\.secrets?$|\.secrets?$|[_-]credentials\.json$/i,
  /^(?:client_secret|service[-_]?account).*\.json$/i,
]

const PLACES =
  /(?:^|\/)(?:\.(?:ssh|gnupg|password-store|secrets)\/(?!config$|known_hosts)|run\/secrets\/|(?:\.kube\/config|\.docker\/config\.json|gh\/hosts\.yml|dailies\/state\/token|proc\/\w+\/environ)$)/

/** By its name alone. No content of such a file is ever kept. */
export function isSecretFile(path: string): boolean {
  const slashed = path.replaceAll('\\', '/')
  const name = slashed.slice(slashed.lastIndexOf('/') + 1)
  if (!name || name.length > 255 || SAMPLE.test(name) || SOURCE.test(name)) return false
  return PLACES.test(slashed) || NAMES.some((pattern) => pattern.test(name))
}

/** `process.env` and `item.key` would be secret files, if they were files. */
export function mayBeCode(word: string): boolean {
  return /^(?:[\w.]*\w)?\.(?:key|secrets?)$|^(?:[\w.]*\.)?(?:process|meta|this|self|os|c|ctx|cmd)\.env|^\w+$/i.test(
    word,
  )
}
