# For the demo.

input:
  text: |-
    it's
    done
vars:
  tag: "1.10"
  build: 9007199254740993
outputs:
  review:
    reason: too long
loop:
  again:
    iteration: 2
env:
  PORT: "8080"
