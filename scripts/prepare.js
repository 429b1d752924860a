// npm runs `prepare` on an install, on a pack, and also on every `npx goodput` in a clone.
// That last one builds only if there is no command yet.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

if (process.env.npm_command !== 'exec' || !existsSync('dist/lib/cli.js'))
  execSync('npm run build', { stdio: 'inherit' });
