"""Between a classifier's weights and the K − 1 scores that each point's likelihood depends on.

A point's scores are its rivals' relative scores, and last its own class's lead. They are A Θ φ,
where Θ has the rows of θ and the small matrix A depends on the point's class. Working with A and φ
apart, and not with A ⊗ φ, saves a factor of 2(K − 1).
"""

from glmviz.models.likelihood import Likelihood
from glmviz.models.posterior.averaging import score_covariances, to_leads
from glmviz.models.softmax import SoftmaxLikelihood
from glmviz.numerics.arrays import Array
from glmviz.numerics.gram import block_gram
from glmviz.numerics.normal import Normal, covariance_factor_of


class Leads:
    def __init__(self, likelihood: Likelihood) -> None:
        self.Phi = likelihood.design
        if isinstance(likelihood, SoftmaxLikelihood):
            self.A = to_leads(likelihood.classes)[likelihood.y]
        else:
            self.A = (2 * likelihood.y - 1.0)[:, None, None]
        self.A_transposed = self.A.mT.copy()  # stacked products are slow on a view

    def combined(self, prior: Array, sites: Array) -> Normal:
        """The prior, which is a precision, times every site."""
        of_rows = self.A_transposed @ sites
        U = covariance_factor_of(prior + block_gram(self.Phi, of_rows[..., :-1] @ self.A))
        return Normal(U @ ((of_rows[..., -1].T @ self.Phi).ravel() @ U), U)

    def marginals(self, theta: Normal) -> tuple[Array, Array]:
        """The mean, as a column, and the covariance of each point's scores."""
        (mean, U), size = theta, self.Phi.shape[1]
        covariances = score_covariances(U @ U.T, self.Phi).transpose(2, 0, 1).copy()
        means = (self.Phi @ mean.reshape(-1, size).T)[..., None]
        return self.A @ means, self.A @ covariances @ self.A_transposed
