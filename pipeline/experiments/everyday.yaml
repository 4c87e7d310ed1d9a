description: the English models and a spell checker on everyday text
language: en

tests:
  ewt: ewt
  toefl-spell: {data: toefl-spell, task: words}
  pud: {data: pud, task: clean}

compare:
  models: {en: en}
  experiments: [english]
  symspellpy: true
