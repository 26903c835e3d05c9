- id: paigow-validate
  name: paigow validate
  description: Check Pai Gow Poker rulesets, and prove their house ways over every hand.
  entry: paigow validate --strict --quiet
  language: python
  files: ^rulesets/.*\.ya?ml$
