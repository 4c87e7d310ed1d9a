description: one recipe for the twelve languages of MultiLexNorm

# Each language is scored on its dev part. Where none was published, that is every fifth message
# of the training file, and the train part is the rest.
best:
  precomputed_types: 0

parts:
  da: {language: da, train: multilexnorm/da/train, tests: {da: multilexnorm/da/dev}}
  de: {language: de, train: multilexnorm/de/train, tests: {de: multilexnorm/de/dev}}
  en: {language: en, train: multilexnorm/en/train, tests: {en: multilexnorm/en/dev}}
  es: {language: es, train: multilexnorm/es/train, tests: {es: multilexnorm/es/dev}}
  hr: {language: hr, train: multilexnorm/hr/train, tests: {hr: multilexnorm/hr/dev}}
  iden: {language: id+en, train: multilexnorm/iden/train, tests: {iden: multilexnorm/iden/dev}}
  it: {language: it, train: multilexnorm/it/train, tests: {it: multilexnorm/it/dev}}
  nl: {language: nl, train: multilexnorm/nl/train, tests: {nl: multilexnorm/nl/dev}}
  sl: {language: sl, train: multilexnorm/sl/train, tests: {sl: multilexnorm/sl/dev}}
  sr: {language: sr, train: multilexnorm/sr/train, tests: {sr: multilexnorm/sr/dev}}
  tr: {language: tr, train: multilexnorm/tr/train, tests: {tr: multilexnorm/tr/dev}}
  trde: {language: tr+de, train: multilexnorm/trde/train, tests: {trde: multilexnorm/trde/dev}}
