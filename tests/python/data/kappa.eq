parameter n, gamma
list lambda
unknown kappa in [1e-30, 1e10]

let share = lambda/(lambda + kappa)
output df1 = sum(share)
output df2 = sum(share^2)
kappa = gamma + kappa*df1/n
