format: 2
title: Under way
weeks:
  - title: Rates
    pages: [rates.ipynb]
  - title: Curves
    id: curves
    pages: [curves.ipynb]
