"""From a dataset and a specification to a fit: model frame, design matrix, QR and covariance."""
