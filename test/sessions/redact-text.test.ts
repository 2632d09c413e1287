import assert from 'node:assert/strict'
import { createHash, generateKeyPairSync } from 'node:crypto'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { after, test } from 'node:test'
import fc from 'fast-check'
import { useDataHome } from '../../lib/config/paths.ts'
import { exposureOf } from '../../lib/sessions/redact/commands.ts'
import { envValuesIn } from '../../lib/sessions/redact/env-values.ts'
import { isSecretFile } from '../../lib/sessions/redact/secret-files.ts'
import { redactText } from '../../lib/sessions/redact/text.ts'
import { TranscriptRedactor } from '../../lib/sessions/redact/transcript.ts'
import { signInCode } from '../../lib/site/access.ts'
import { seeded } from '../support/seeded.ts'

const digest = (seed, encoding) => createHash('sha512').update(seed).digest(encoding)
const random = (length) => digest('secret', 'base64').replace(/\W/g, '').slice(0, length)
const OUR_TOKEN = digest('token', 'hex').slice(0, 48)

const home = mkdtempSync(join(tmpdir(), 'dailies-test-'))
mkdirSync(join(home, 'state'))
writeFileSync(join(home, 'state/token'), OUR_TOKEN)
useDataHome(home)
after(() => rmSync(home, { recursive: true }))

const TOKENS = [
  ...['sk-ant-api03-', 'sk-proj-', 'sk-', 'sk_live_', 'github_pat_', 'glpat-', 'xoxb-1', 'hf_', 'npm_'].map(
    (prefix) => prefix + random(40),
  ),
  `ghp_${random(36)}`,
  `AIza${random(35)}`,
  `AKIA${random(16).toUpperCase()}`,
  ['eyJ' + random(17), 'eyJ' + random(30), random(43)].join('.'),
  OUR_TOKEN,
]

test('a token goes wherever it stands, and only the token', () => {
  for (const token of TOKENS) {
    for (const frame of ['§', 'use § now', 'f("§")', 'a\\n§\\n', '-§', '+x=§', '\u001b[32m§', '?q%3D§&b'])
      assert.equal(redactText(frame.replace('§', token)), frame.replace('§', '[REDACTED]'))
  }
})

test('a value goes when its name or its place says that it is secret', () => {
  const word = ['hunter', 42].join('')
  for (const [frame, value, path] of [
    ['DB_PASSWORD=§', 'swordfish'],
    ['export STRIPE_SECRET_KEY="§"', 'two words'],
    ['     3\tGITHUB_TOKEN=§', word],
    ['-API_KEY=§', word],
    ['PGPASSWORD=§ psql -h db', word],
    ['db_password=§', 'swordfish'],
    ['DB_PASSWORD = "§"', ['super', 'secret'].join('-'), 'a.py'],
    ['DB_PASSWORD_STAGING=§ ./deploy.sh', 'swordfish'],
    ['DB_PASSWORD2=§', word],
    ['  API_KEY_PRODUCTION: §', random(24), 'a.yml'],
    ['API_KEY_MAPS=§', random(24)],
    ['MAPS_KEY_PROD=§', random(30)],
    ["const apiSecret =\n  '§'", random(60), 'a.ts'],
    ['     1\tapi_key = (\n     2\t    "§"\n)', random(60)],
    ['password: >-\n  §\nuser: dev', word, 'a.yml'],
    ['const apiKey string = "§"', random(24), 'a.go'],
    ['sql.Open("mysql", "app:§@tcp(db:3306)/app")', word, 'a.go'],
    ['source.setPassword("§");', word, 'A.java'],
    ['storePassword "§"', word],
    ['port 6379\nrequirepass §', word],
    ['aws configure set aws_secret_access_key §', random(40)],
    ['npm config set //registry.example.com/:_authToken §', random(24)],
    ['gh secret set DEPLOY --body "§"', word],
    ['echo § | docker login -u dev --password-stdin', word],
    ["{ password: \u001b[32m'§'\u001b[39m }", word],
    ['token: \u001b[1m§\u001b[0m', random(24)],
    ['<password>§</password>', word],
    ['API_KEY=§', `/${random(20)}/${random(18)}`],
    ['DB_PASS=§', word],
    ['DB_PASSWORD=§', `${word}.${word}(!`],
    ['API_KEY = §', `${word}-x`],
    ['SESSION_TOKEN=§ next', random(80).repeat(9)],
    ['token = "§" + next', random(80).repeat(9)],
    ['MAPS_KEY=§', random(30)],
    ['aws_secret_access_key = §', `${random(20)}/${random(19)}`],
    ['const apiKey = "§";', random(24), 'a.ts'],
    ["password: '§',", word, 'a.js'],
    ['{\\"client_secret\\": \\"§\\"}', word],
    ['  password: §', 'swordfish', 'compose.yml'],
    ['  password: §', word],
    ['Server=db;Password=§;Pooling=true', word],
    ['mysql --password=§ app', word],
    ['deploy --token § --yes', random(24)],
    ['//registry.example.com/:_authToken=§', random(24)],
    ['postgres://app:§@db.example.com/app', `p@${word}`],
    ['redis://:§@cache:6379', word],
    ['https://§@example.com/a.git', random(30)],
    ['https://example.com/?access_token=§&page=2', random(24)],
    ['curl -H "Authorization: Bearer §" x', word],
    ['{"Authorization": "Basic §"}', btoa(`dev:${word}`)],
    ['X-Api-Key: §', random(24)],
    ['Cookie: theme=dark; sid=§', random(24)],
    ['curl -u dev:§ example.com', word],
    ['http://127.0.0.1:4777/#post=p_1&code=§', signInCode(OUR_TOKEN)],
  ])
    assert.equal(redactText(frame.replace('§', value), path), frame.replace('§', '[REDACTED]'))
})

test('a private key goes whole, numbered, escaped or cut short', () => {
  const pem = generateKeyPairSync('ec', { namedCurve: 'P-384' }).privateKey.export({
    type: 'pkcs8',
    format: 'pem',
  })
  const lines = pem.trim().split('\n')
  for (const text of [
    pem,
    pem.replaceAll('\n', '\r\n'),
    JSON.stringify(pem),
    lines.map((line, index) => `    ${index + 1}→${line}`).join('\n'),
    lines.map((line) => `+  "${line}\\n" +`).join('\n'),
    lines.slice(0, 3).join('\n'),
  ]) {
    const redacted = redactText(text)
    for (const line of lines.slice(1, -1)) assert.ok(!redacted.includes(line.slice(2, 12)), redacted)
    assert.equal(redacted.split('\n').length, text.split('\n').length)
  }
})

test('ordinary code is left as it is', () => {
  for (const line of [
    'password = getPassword()',
    'API_KEY_ID=a1b2c3d4e5f6g7 password_min_length: 12, SECRET_NAME=db1a2b3c4d5e6f',
    'password:\n  type: string\nsetPassword(""); setKey("Enter")',
    'echo "$TOKEN" | docker login --password-stdin; npm config set fund false',
    'pick("DB_PASSWORD", "DB_USER"); t("password", "Passwort"); getenv("API_KEY", "")',
    'const name = token || "identifier", label = password ?? "Password", id = key || "default"',
    '- name: DB_PASSWORD\n  valueFrom:\n- name: DB_HOST\n  value: database1',
    'mysql -u root -p app; docker run --name mysql -p3306:3306; find /var/lib/mysql -print',
    'docker login --password-stdin; sshpass -p "$PASS" ssh -p 2222 host',
    'function signIn(token: string, password: string, secret?: Uint8Array) {}',
    'API_KEY = process.env.API_KEY',
    'API_KEY=os.environ["API_KEY"]',
    'connect(password=password, token=self.token)',
    'export API_KEY=$API_KEY GITHUB_TOKEN="${TOKEN}" SECRET=$(cat file)',
    'token: ${{ secrets.GITHUB_TOKEN }}',
    'API_KEY=your-key-here\nAPI_SECRET=\nDB_PASSWORD=<password>',
    'const labels = { password: "Password", secret: "Keep it secret", token: "identifier" }',
    'if (password === "" || token == "number") return',
    'const STORAGE_KEY = "dailies.theme.v2"; MAX_TOKENS=4096; PWD=/home/dev',
    `commit ${digest('a', 'hex').slice(0, 40)} key: "123e4567-e89b-12d3-a456-426614174000"`,
    `"integrity": "sha512-${digest('a', 'base64')}"`,
    '.sk-fading-circle-with-a-long-name { --color-token: #ff00aa; mask-image: none }',
    'task-management-system-for-the-whole-team',
    'headers: { Authorization: `Bearer ${token}` } // Authorization: Bearer TOKEN',
    'git@example.com:me/a.git ssh://git@example.com:22/a http://localhost:3000/@vite/client',
    'postgres://${user}:${password}@db/app',
    '--- PASS: TestSignIn2FA1x (0.00s)',
    'if (text.startsWith("-----BEGIN PRIVATE KEY-----")) { strip(text, "-----END PRIVATE KEY-----") }',
  ])
    for (const path of [undefined, 'a.ts']) assert.equal(redactText(line, path), line)
})

const PIECES = [
  'password',
  '_TOKEN',
  '=',
  ': ',
  '"',
  '\\',
  '\n',
  '\r\n',
  ' ',
  '://',
  '@',
  'eyJ',
  'sk-',
  'a1',
  '.',
  '-',
]
const HEADERS = [
  '-----BEGIN PRIVATE KEY-----',
  '-----END ',
  'Authorization: ',
  'Bearer ',
  'curl ',
  'cookie: ',
]

test('the number of lines never changes', () => {
  const texts = fc.array(fc.constantFrom(...PIECES, ...HEADERS, ...TOKENS), { maxLength: 30 })
  const keepsLines = (pieces) =>
    redactText(pieces.join('')).split('\n').length === pieces.join('').split('\n').length
  fc.assert(fc.property(texts, keepsLines), seeded(6, 2000))
})

test('no repeated piece makes the time grow with the square of the length', () => {
  const runs = [
    'token=',
    'mysql ',
    'docker login ',
    'get("token","',
    'token||"',
    'name: token\n',
    '${TOKEN:-',
    'cat <<A\n',
    'git commit -m "',
    'echo >',
    'token="',
    'token=&',
    'eyJa-',
    ' -eyJ',
    '://a:',
    '.env',
    'a/',
    '"\\',
    "'",
    '*** Add File: ',
  ]
  for (const piece of [...PIECES, ...HEADERS, ...runs]) {
    const command = piece.repeat(100_000 / piece.length)
    const before = process.cpuUsage()
    new TranscriptRedactor().redactLine(
      JSON.stringify({ command, call_id: 'a', name: 'exec', input: command }),
    )
    assert.ok(process.cpuUsage(before).user < 1e6, JSON.stringify(piece))
  }
})

test('a secret file is known by its name, and code about secrets is not one', () => {
  const secret = `.env app/.env.local prod.env .envrc id_ed25519 tls/server.key a.pem .npmrc .netrc /h/.aws/credentials
    /h/.ssh/work secrets.yaml service-account-1.json terraform.tfstate /h/.kube/config C:\\app\\.env`
  const ordinary = `.env.example .env.sample env.ts .env.d.ts token.ts credentials.go secrets.py tokens.json keys.json
    id_ed25519.pub src/secrets/index.ts environment.yml docs/secrets.md /h/.ssh/config`
  assert.deepEqual(
    secret.split(/\s+/).filter((path) => !isSecretFile(path)),
    [],
  )
  assert.deepEqual(ordinary.split(/\s+/).filter(isSecretFile), [])
})

test('a command that only uses a secret file keeps its output', () => {
  for (const line of [
    'source .env && npm test',
    'node --env-file=.env --test',
    'cp .env.example .env && ls -la .env',
    'grep -rn process.env src | jq .key',
    'git commit -m "Ignore .env"',
    'ssh -i ~/.ssh/id_rsa host uptime',
  ])
    assert.equal(exposureOf(line), undefined, line)
})

test('a value goes when its name stands apart from it', () => {
  for (const frame of [
    "define('DB_PASSWORD', '§')",
    "os.getenv('API_KEY','§')",
    'os.environ.get("GITHUB_TOKEN", default="§")',
    'System.getProperty("db.password", "§")',
    'const secret = process.env.JWT_SECRET || "§"',
    'process.env["JWT_SECRET"] ??\n  "§"',
    'os.getenv("API_KEY") or "§"',
    'run ${DB_PASSWORD:-§}',
    '#define WIFI_PASSWORD "§"',
    '- name: DB_PASSWORD\n  value: §',
    '    7\t- name: DB_PASSWORD\n    8\t  value: "§"',
    '{"name": "DB_PASSWORD", "value": "§"}',
    'ENV API_TOKEN §',
    '<add key="ApiKey" value="§"/>',
    "CREATE USER app WITH PASSWORD '§';",
    "create user 'a'@'%' identified by '§';",
    'mysql -p§',
    "mysqldump -u root \\\n  -p'§' app",
    'docker login -u dev -p § example.com',
    'sshpass -p § ssh -p 2222 host',
  ])
    for (const value of [random(10), ['xKqPz', 'RtYwa'].join('')])
      for (const path of [undefined, 'a.ts', 'a.yml'])
        assert.equal(redactText(frame.replace('§', value), path), frame.replace('§', '[REDACTED]'))
})

test('a password inside a value of .env is known alone', () => {
  const [first, second] = [random(10), random(20).slice(10)]
  const urls = [`postgres://u:${first}%21@h/db`, `Server=h;Password=${second};`, 'postgres://u:postgres@h/db']
  writeFileSync(join(home, '.env'), urls.map((url, index) => `URL_${index}=${url}\n`).join(''))
  assert.deepEqual(envValuesIn(home), [`${first}%21`, `${first}!`, second])
})

test('a command that only speaks of a secret file is kept', () => {
  for (const line of [
    'echo ".env" >> .gitignore && npm test',
    'bash -lc echo .env >> .gitignore && npm test | tail',
    'grep -qx .env .gitignore || printf ".env\\n" >> .gitignore',
    'test -f .env || echo "No .env here"',
    'git add . && git commit -m "Load settings\n\nRead them from .env; it\'s ignored"',
    `git commit -m "$(cat <<'EOF'\nLoad settings\n\nThey come from .env\nEOF\n)"`,
    'gh pr create --title "Settings" --body "Settings\nfrom .env"',
    "cat > README.md <<'EOF'\nCopy `.env.example` to .env\nEOF\nnpm test",
    'cat <<EOF >> docs/setup.md\nCopy .env.example to .env\nEOF',
  ])
    assert.equal(exposureOf(line), undefined, line)
})

test('prose does not hide a command that shows or writes a secret file', () => {
  for (const line of [
    'echo .env >> .gitignore && cat .env',
    'echo .env | xargs cat',
    '{ echo .env; } | xargs cat',
    'cat $(true; echo .env)',
    'echo "$(cat .env)" >> README.md',
    'echo A=1 > .env > README.md',
    'echo A=1 | tee .env',
    'echo "cat .env" > run.sh; sh run.sh',
    "echo a # don't\ncat .env # it's",
    'grep A .env README.md',
    'git commit -m "a\n$(cat .env)"',
    'git commit -m "a" && cat .env && echo "b"',
    'cat > README.md <<EOF\n$(cat .env)\nEOF',
    "cat > README.md <<'EOF'\na\nEOF\ncat .env",
    "cat <<'EOF' | sh > README.md\ncat .env\nEOF",
    "python3 - <<'EOF'\nprint(open('.env').read())\nEOF",
  ])
    assert.deepEqual(exposureOf(line)?.files, ['.env'], line)
})

test('a line that prints a secret variable has its output withheld', () => {
  const printing = ['printenv STRIPE_SECRET', 'cd app && echo "key: $API_KEY"', 'echo ${DB_PASSWORD:-unset}']
  const others = [
    'echo $PWD $HOME',
    'echo ${API_KEY:+set} ${#API_KEY}',
    'echo $API_KEY | wc -c',
    'printenv PATH',
  ]
  assert.deepEqual(
    [...printing, ...others].filter((line) => exposureOf(line)),
    printing,
  )
})
