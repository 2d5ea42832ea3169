"""The identities that the book proves, on generated data, with statsmodels doing the fitting."""

import numpy as np
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats


@st.composite
def data(draw, least_k=1, most_k=5):
    k = draw(st.integers(least_k, most_k))
    n = draw(st.integers(k + 3, 60))
    rng = np.random.RandomState(draw(st.integers(0, 2**32 - 1)))
    x = rng.normal(draw(st.floats(-5, 5)), 1, (n, k)) + rng.normal(size=(n, 1))
    signal = draw(st.floats(0, 3)) * x @ rng.normal(size=k)
    return x, draw(st.floats(-50, 50)) + signal + rng.standard_t(4, n)


def fit(x, y):
    return sm.OLS(y, np.c_[np.ones(len(y)), x]).fit()


def sums(y, fitted):
    return np.sum((y - y.mean()) ** 2), np.sum((fitted - y.mean()) ** 2), np.sum((y - fitted) ** 2)


def corr(a, b):
    return np.corrcoef(a, b)[0, 1]


@given(data())
def test_the_sums_of_squares_add_up_and_the_forms_of_r2_agree(sample):
    y, model = sample[1], fit(*sample)
    sst, ssr, sse = sums(y, model.fittedvalues)
    assert ssr + sse == approx(sst)
    forms = [ssr / sst, model.fittedvalues.var() / y.var(), corr(y, model.fittedvalues) ** 2]
    assert forms == approx([model.rsquared] * 3, abs=1e-9)


@given(data(most_k=1))
def test_with_one_predictor_r2_is_r_squared_and_f_is_t_squared(sample):
    (x, y), model = sample, fit(*sample)
    assert model.rsquared == approx(corr(x[:, 0], y) ** 2, abs=1e-9)
    assert model.fvalue == approx(model.tvalues[1] ** 2, abs=1e-8)


@given(data())
def test_any_predictions_leave_the_general_gap_and_score_at_most_corr_squared(sample):
    predicted, y = sample[0][:, 0], sample[1]
    sst, ssr, sse = sums(y, predicted)
    e = y - predicted
    assert sst - ssr - sse == approx(2 * predicted @ e - 2 * y.mean() * e.sum(), abs=1e-7)
    assert 1 - sse / sst <= corr(y, predicted) ** 2 + 1e-12


@given(data())
def test_through_the_origin_only_the_uncentred_sums_add_up(sample):
    x, y = sample
    model = sm.OLS(y, x).fit()
    sst, ssr, sse = sums(y, model.fittedvalues)
    assert sst - ssr - sse == approx(-2 * y.mean() * model.resid.sum(), abs=1e-6)
    assert model.rsquared == approx(model.fittedvalues @ model.fittedvalues / (y @ y), abs=1e-9)
    assert 1 - sse / sst <= min(model.rsquared, fit(x, y).rsquared) + 1e-12


@given(data(least_k=2))
def test_a_new_column_never_lowers_r2_and_raises_adjusted_r2_when_t_exceeds_one(sample):
    x, y = sample
    small, big = fit(x[:, :-1], y), fit(x, y)
    t = big.tvalues[-1]
    assert big.rsquared >= small.rsquared - 1e-12
    assert (big.rsquared_adj > small.rsquared_adj) == (abs(t) > 1)
    assert big.compare_f_test(small)[0] == approx(t**2, abs=1e-8)
    assert 1 - big.ssr / small.ssr == approx(t**2 / (t**2 + big.df_resid), abs=1e-9)


@given(data())
def test_adjusted_r2_and_f_follow_from_r2(sample):
    (n, k), model = sample[0].shape, fit(*sample)
    r2 = model.rsquared
    assert r2 - model.rsquared_adj == approx((1 - r2) * k / (n - k - 1))
    assert model.rsquared_adj == approx(1 - (n - 1) * model.mse_resid / model.centered_tss)
    assert model.fvalue == approx((n - k - 1) / k * r2 / (1 - r2), abs=1e-9)
    assert model.f_pvalue == approx(stats.beta.sf(r2, k / 2, (n - k - 1) / 2))


@given(data())
def test_leverage_gives_the_leave_one_out_error(sample):
    (x, y), model = sample, fit(*sample)
    leverage = model.get_influence().hat_matrix_diag[0]
    left_out = y[0] - fit(x[1:], y[1:]).params @ np.r_[1, x[0]]
    assert model.resid[0] / (1 - leverage) == approx(left_out, abs=1e-8)
