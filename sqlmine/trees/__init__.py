"""Models that predict a target: trees, naive Bayes and linear regression."""
