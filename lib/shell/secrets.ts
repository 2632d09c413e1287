import { basename, sep } from 'node:path'

const SECRET_FOLDER =
  /^(?:\.(?:git|hg|svn|ssh|aws|azure|gcloud|gnupg|kube|docker|terraform|password-store)|\.?(?:secrets?|credentials|keyrings|keychains))$/i

/** Names that leave no doubt. */
export const KEY_FILES = [
  /^id_(?:rsa|dsa|ecdsa|ed25519)|^ssh_host_.*key$/i,
  /\.(?:pem|key|p8|p12|pfx|pk8|pkcs12|ppk|jks|keystore|bks|kdbx?|keychain(?:-db)?|keytab|gpg|pgp|asc|ovpn)(?:$|\.(?:bak|old|orig|txt)$)/i,
  /^[._](?:npmrc|netrc|pypirc|pgpass|htpasswd)/i,
  /\.(?:tfstate|tfvars)(?:$|\.)/i,
]

const SECRET_FILES = [/^\.env|\.env$/i, ...KEY_FILES]

/** These words also name ordinary artwork, such as `token-icon.png`. */
const SECRET_WORD =
  /(?:^|[^a-z])(?:credentials?|creds|secrets?|tokens?|passwords?|passwd|kubeconfig|keys(?=\.)|cookies|env(?=\.)|(?:api|private|access)[-_.]?(?:keys?|tokens?)|service[-_.]?account|auth(?=\.json))(?:$|[^a-z])/i

const ARTWORK =
  /\.(?:png|jpe?g|gif|webp|avif|svg|bmp|mp4|m4v|webm|mov|mkv|ogv|mp3|wav|ogg|oga|flac|m4a|opus|glb|gltf)$/i

export function hasSecretName(path: string): boolean {
  const name = basename(path)
  if (path.split(sep).some((segment) => SECRET_FOLDER.test(segment))) return true
  if (SECRET_FILES.some((pattern) => pattern.test(name))) return true
  return !ARTWORK.test(name) && SECRET_WORD.test(name.replace(/([a-z])([A-Z])/g, '$1-$2'))
}

/** Tools keep their settings and tokens in hidden places, but some also put screenshots there. */
export function isHiddenData(pathInRoot: string): boolean {
  return !ARTWORK.test(pathInRoot) && pathInRoot.split(sep).some((segment) => segment.startsWith('.'))
}

export function holdsPrivateKey(text: string): boolean {
  return /-----BEGIN [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----|PuTTY-User-Key-File-/.test(text)
}

/** A setting such as `password: hunter2`, as configuration files hold them. */
export function holdsCredential(text: string): boolean {
  return /(?:password|passwd|secret|api[-_]?key|access[-_]?key|auth[-_]?token)\w{0,20}["']?[ \t]*[:=][ \t]*["']?[\w/+.@!#%-]{4}/i.test(
    text,
  )
}
