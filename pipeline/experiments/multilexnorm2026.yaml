description: one recipe for the seventeen languages of MultiLexNorm 2026
extends: multilexnorm

parts:
  id: {language: id, train: multilexnorm/id/train, tests: {id: multilexnorm/id/dev}}
  ja: {language: ja, train: multilexnorm/ja/train, tests: {ja: multilexnorm/ja/dev}}
  ko: {language: ko, train: multilexnorm/ko/train, tests: {ko: multilexnorm/ko/dev}}
  th: {language: th, train: multilexnorm/th/train, tests: {th: multilexnorm/th/dev}}
  vi: {language: vi, train: multilexnorm/vi/train, tests: {vi: multilexnorm/vi/dev}}
