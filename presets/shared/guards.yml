# The guards that `toolbox.guards` can name. A team's `guard_rules` have the same shape.
# A reason completes "this ...".
guard_rules:
  destructive-commands:
    - command: rm
      options: [-r, -R, --recursive]
      outside_project: true
      reason: deletes a folder that is not known to lie inside the project
    - command: rm
      options: [-r, -R, --recursive]
      paths: [.git]
      reason: deletes a repository's history
    - command: find
      options: [-delete]
      outside_project: true
      reason: deletes files that are not known to lie inside the project
    - command: [chmod, chown]
      options: [-R, --recursive]
      outside_project: true
      reason: changes the permissions of a whole folder outside the project
    - command: git push
      options: [-f, --force, --force-with-lease, --mirror]
      unless: [-n, --dry-run]
      reason: is a forced push, which can overwrite commits on the remote
    - command: git push
      regex: '(^| )\+\S'
      unless: [-n, --dry-run]
      reason: is a forced push, which can overwrite commits on the remote
    - command: git push
      regex: '(^| )(--delete|-d|:\S+)( |\n|$)'
      unless: [-n, --dry-run]
      reason: deletes a branch or a tag on the remote
    - command: git reset
      options: [--hard]
      reason: throws away uncommitted changes
    - command: [git checkout, git restore]
      regex: ' \.( |\n|$)'
      unless: [--staged, -p, --patch]
      reason: throws away uncommitted changes
    - command: git clean
      options: [-f, --force]
      unless: [-n, --dry-run]
      reason: deletes files that git does not track
    - command: git stash clear
      reason: deletes every stash
    - command: [git filter-branch, git filter-repo]
      reason: rewrites the repository's history
    - command: [psql, mysql, mariadb, sqlite3, sqlcmd, duckdb, clickhouse-client]
      regex: '\b(drop\s+(database|schema|table)|truncate\s)'
      reason: drops or empties a database or a table
    - command: [mongosh, mongo]
      regex: '\.drop(Database)?\('
      reason: drops a database or a collection
    - command: redis-cli
      regex: '\bflush(all|db)\b'
      reason: empties a database
    - command:
        [dropdb, mysqladmin drop, prisma migrate reset, supabase db reset, manage.py flush,
         python manage.py flush, python3 manage.py flush]
      reason: drops or empties a database
    - command: [rails, rake, php artisan]
      regex: '\b(db:(drop|reset|purge|wipe)|migrate:(fresh|reset))\b'
      reason: drops or empties a database
    - command: [terraform destroy, tofu destroy, pulumi destroy, kubectl delete namespace, kubectl delete ns]
      reason: destroys running infrastructure
    - command: dd
      regex: '\bof=/dev/(sd|hd|vd|xvd|nvme|mmcblk|r?disk)'
      reason: overwrites a disk
    - command: [mkfs, mkfs.ext4, mkfs.xfs, mkfs.btrfs, mkfs.vfat, wipefs]
      reason: formats a disk
  protected-paths:
    - paths: [.env, .env.*, "*.pem", "*.key", id_rsa, id_ed25519, .netrc, ~/.ssh, ~/.aws, ~/.gnupg]
      except: [.env.example, .env.sample, .env.template, .env.dist]
      reason: changes a file that holds secrets
    - paths: [.git]
      reason: changes git's own files
    - paths: [.agents.yml, .agents.local.yml, .agents.lock, "**/.claude/settings*.json", ~/.claude/settings.json]
      reason: changes the rules that the agent works under
    - paths: [~/.bashrc, ~/.bash_profile, ~/.zshrc, ~/.profile]
      reason: changes what every new shell runs
