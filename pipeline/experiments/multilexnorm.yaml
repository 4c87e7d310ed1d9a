description: one recipe for the twelve languages of MultiLexNorm

# The published test sets have no public labels. A language is scored on its dev set, or where it
# has none on every fifth message of its training set, which is then not trained on.
best:
  precomputed_types: 10000

parts:
  da:
    language: da
    train: [{name: multilexnorm/da/train, part: 1-4/5}]
    tests: {da: {data: {name: multilexnorm/da/train, part: 5/5}}}
  de:
    language: de
    train: multilexnorm/de/train
    tests: {de: multilexnorm/de/dev}
  en:
    language: en
    train: multilexnorm/en/train
    tests: {en: multilexnorm/en/dev}
  es:
    language: es
    train: [{name: multilexnorm/es/train, part: 1-4/5}]
    tests: {es: {data: {name: multilexnorm/es/train, part: 5/5}}}
  hr:
    language: hr
    train: multilexnorm/hr/train
    tests: {hr: multilexnorm/hr/dev}
  iden:
    language: id+en
    train: multilexnorm/iden/train
    tests: {iden: multilexnorm/iden/dev}
  it:
    language: it
    train: [{name: multilexnorm/it/train, part: 1-4/5}]
    tests: {it: {data: {name: multilexnorm/it/train, part: 5/5}}}
  nl:
    language: nl
    train: multilexnorm/nl/train
    tests: {nl: multilexnorm/nl/dev}
  sl:
    language: sl
    train: multilexnorm/sl/train
    tests: {sl: multilexnorm/sl/dev}
  sr:
    language: sr
    train: multilexnorm/sr/train
    tests: {sr: multilexnorm/sr/dev}
  tr:
    language: tr
    train: [{name: multilexnorm/tr/train, part: 1-4/5}]
    tests: {tr: {data: {name: multilexnorm/tr/train, part: 5/5}}}
  trde:
    language: tr+de
    train: [{name: multilexnorm/trde/train, part: 1-4/5}]
    tests: {trde: {data: {name: multilexnorm/trde/train, part: 5/5}}}
