"""Writes breast-cancer.csv: two models' predictions for the held-out half of the data."""

from pathlib import Path

from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

features, benign = load_breast_cancer(return_X_y=True)
train, test, train_labels, test_labels = train_test_split(
    features, 1 - benign, test_size=0.5, stratify=benign, random_state=0
)
columns = [
    make_pipeline(StandardScaler(), model).fit(train, train_labels).predict_proba(test)[:, 1]
    for model in (LogisticRegression(), KNeighborsClassifier(n_neighbors=5))
]
lines = ["malignant,logistic_regression,nearest_neighbours"]
lines += [",".join(map(str, row)) for row in zip(test_labels, *columns, strict=True)]
Path(__file__).with_name("breast-cancer.csv").write_text("\n".join(lines) + "\n")
