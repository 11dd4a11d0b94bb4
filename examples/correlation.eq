# The correlation c that two inputs must have for a ReLU layer to give them the correlation `target`.
# It takes two Gaussians, and one of its kinks moves with the unknown.
#   rmtcert solve examples/correlation.eq --digits 12
parameter target = 0.6
gaussian z, w
unknown c near 0.5
2*E(relu(z)*relu(c*z + sqrt(1 - c^2)*w)) = target
