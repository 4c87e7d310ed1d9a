# Every stage of the paper's system.
extends: small.yaml
tests:
  sentences: {data: test.norm, task: sentences}
generators:
  mt: {tuning_rounds: 1}
  mt21: {tuning_rounds: 1}
  mt22: {tuning_rounds: 1}
rerank: {depth: 10, table4: true}
