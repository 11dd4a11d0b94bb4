# The effective ridge of kernel ridge regression on n samples, for a population with the eigenvalues lambda.
#   rmtcert solve examples/kappa.eq --set lambda=4,1,0.25,0.01 --set n=2,4,9 --set gamma=1e-12
parameter n, gamma
list lambda
unknown kappa in [1e-30, 1e10]

let share = lambda/(lambda + kappa)
output df1 = sum(share)
output df2 = sum(share^2)
kappa = gamma + kappa*df1/n
