#!/bin/sh
# Prints new passwords as a Secret. Run it once:  k8s/make-secrets.sh | kubectl -n mutirao create -f -
set -eu

cat <<END
apiVersion: v1
kind: Secret
metadata:
  name: mutirao-passwords
stringData:
END
for user in gateway criativo po ux-designer arquiteto dev-lead web-designer acceptance repository \
  operator route postgres; do
  # NATS would read a password that starts with a digit as a number.
  echo "  $user: p$(od -An -N24 -tx1 /dev/urandom | tr -d ' \n')"
done
